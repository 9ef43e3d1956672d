{#- Each hooked node within so many steps of its root, with that root. Roots themselves are left out. -#}
{% macro _walk(hooks, depth) %}
    {% do return(adapter.dispatch('_walk', 'identity_resolution')(hooks, depth)) %}
{% endmacro %}


{#- The hooks form a forest, so this meets each node once and needs no cycle check. -#}
{% macro default___walk(hooks, depth) -%}
with recursive walk as (
    select
        node,
        root,
        is_account,
        link_order,
        1 as steps
    from {{ hooks }}
    where root is not null

    union all

    select
        hooks.node,
        walk.root,
        walk.is_account,
        hooks.link_order,
        walk.steps + 1 as steps
    from walk
    inner join {{ hooks }} as hooks on walk.node = hooks.parent
    where hooks.root is null and walk.steps < {{ depth }}
)

select
    node,
    root,
    is_account,
    link_order
from walk
where node <> root
{%- endmacro %}
