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


{#- Spark's recursion stops at a million rows. Here each step doubles how far a node has looked up its tree. -#}
{% macro spark___walk(hooks, depth) -%}
{%- set reaches = [1] -%}
with within_1 as (
    select * from {{ hooks }}
)
{%- for reach in reaches if reach < depth %}
{%- do reaches.append(2 * reach) %},

within_{{ 2 * reach }} as (
    select
        below.node,
        above.parent,
        coalesce(below.root, above.root) as root,
        coalesce(above.is_account, below.is_account) as is_account,
        below.link_order
    from within_{{ reach }} as below
    left join within_{{ reach }} as above on below.root is null and below.parent = above.node
)
{%- endfor %}

select
    node,
    root,
    is_account,
    link_order
from within_{{ reaches[-1] }}
where node <> root
{%- endmacro %}
