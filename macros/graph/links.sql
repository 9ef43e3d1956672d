{#- Whether no override takes away the link between two nodes. -#}
{% macro _is_not_unlinked(key, other_key, settings) -%}
    {%- if settings.has_overrides -%}
    not exists (
        select 1 from {{ ref('identity_resolution', 'int_identity__override_links').render() }} as unlinks
        where not unlinks.is_joined and {{ identity_resolution._is_pair('unlinks', key, other_key) }}
    )
    {%- else -%}
    true
    {%- endif -%}
{%- endmacro %}


{#- The nodes that a `same` override names. -#}
{% macro _vouched_nodes() -%}
    (
        select distinct case when ends.is_low then low_key else high_key end as node_key
        from {{ ref('identity_resolution', 'int_identity__override_links').render() }} as verdicts
        cross join (select true as is_low union all select false as is_low) as ends
        where action = 'same'
    )
{%- endmacro %}


{#- The pairs of clusters, after a pass, that a `different` override keeps apart. -#}
{% macro _parted_clusters(after) -%}
    {%- set roots = 'coalesce(low.root_key, verdicts.low_key), coalesce(high.root_key, verdicts.high_key)' -%}
    (
        select distinct
            least({{ roots }}) as low_key,
            greatest({{ roots }}) as high_key
        from {{ ref('identity_resolution', 'int_identity__override_links').render() }} as verdicts
        {%- for end in ['low', 'high'] %}
        left join {{ ref('identity_resolution', after).render() }} as {{ end }} on verdicts.{{ end }}_key = {{ end }}.node_key
        {%- endfor %}
        where verdicts.action = 'different'
    )
{%- endmacro %}


{#- Whether a row of `pairs`, which has low_key and high_key, is of two keys in either order. -#}
{% macro _is_pair(pairs, key, other_key) -%}
    {{ pairs }}.low_key = least({{ key }}, {{ other_key }}) and {{ pairs }}.high_key = greatest({{ key }}, {{ other_key }})
{%- endmacro %}


{#-
    A last CTE and a select: the edges in the CTE `links`, with whether each end is a connector. A phone that is seen with
    no surer alias is all that is known of its person, and so no mere connector.
-#}
{% macro _with_connectors(links, settings) -%}
    {%- set may_be_shared = identity_resolution._strengths(settings, 'bridges', ['evidence', 'never']) -%}
    {%- set device = settings.device_strength -%}
    anchored as (
        select distinct key_b as node_key
        from {{ links }} as links
        where
            {{ identity_resolution._is_one_of('strength_b', may_be_shared | select('lt', device) | list) }}
            and not {{ identity_resolution._is_one_of('strength_a', may_be_shared) }}
    )

    select
        links.key_a,
        links.key_b,
        links.strength_a,
        links.strength_b,
        {%- for end in ['a', 'b'] %}
        {{ identity_resolution._is_one_of('links.strength_' ~ end, may_be_shared | select('ge', device) | list) }}
        or anchored_{{ end }}.node_key is not null as is_connector_{{ end }},
        {%- endfor %}
        links.is_override,
        links.link_order
    from {{ links }} as links
    left join anchored as anchored_a on links.key_a = anchored_a.node_key
    left join anchored as anchored_b on links.key_b = anchored_b.node_key
{%- endmacro %}
