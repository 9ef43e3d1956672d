{#- How many accounts each alias is linked to, where it is any. Merged accounts count as one. -#}
{% macro _account_counts(settings) -%}
    {%- set links = identity_resolution._standing_links(settings.has_merges) -%}
    select
        alias_key,
        {{ 'count(distinct node_a)' if settings.has_merges else 'count(*)' }} as account_count
    from (
        select key_b as alias_key, node_a from {{ links }} as links
        where strength_a = 0
        {%- if settings.has_merges %}
        union all
        select key_a as alias_key, node_a from {{ links }} as links
        where strength_b = 0
        {%- endif %}
    ) as account_links
    where true {{ identity_resolution._wanted_marker() }}
    group by alias_key
{%- endmacro %}
