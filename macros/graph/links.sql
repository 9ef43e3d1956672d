{#- Whether no override unlinks two nodes. -#}
{% macro _is_not_unlinked(key, other_key, settings) -%}
    {%- if settings.has_overrides -%}
    not exists (
        select 1 from {{ ref('identity_resolution', 'int_identity__override_links').render() }} as unlinks
        where unlinks.action = 'unlink' and unlinks.low_key = least({{ key }}, {{ other_key }}) and unlinks.high_key = greatest({{ key }}, {{ other_key }})
    )
    {%- else -%}
    true
    {%- endif -%}
{%- endmacro %}
