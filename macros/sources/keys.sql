{#- Integer keys stand for aliases and sets in every join. Tables that define them check for collisions. -#}
{% macro _key(values, settings) -%}
    {{ identity_resolution._hash(([settings.key_salt] if settings.key_salt else []) + values) }}
{%- endmacro %}


{% macro _alias_id(alias_type, alias, tenant='tenant') -%}
    {{ identity_resolution._md5(identity_resolution._in_tenant(alias_type ~ " || ':' || " ~ alias, tenant)) }}
{%- endmacro %}


{#-
    The rows of _cleaned with their ids. All spellings of a value are one *node* of the graph, and node_id is the
    alias_id of the spelling that they share.
-#}
{% macro _with_ids(cleaned) -%}
    select
        *,
        case when spelling <> alias then {{ identity_resolution._alias_id('alias_type', 'spelling') }} else alias_id end as node_id
    from (
        select *, {{ identity_resolution._alias_id('alias_type', 'alias') }} as alias_id from {{ cleaned }}
        {{ identity_resolution._fence() }}
    ) as with_alias_ids
    {{ identity_resolution._fence() }}
{%- endmacro %}


{% macro _is_usable(prefix='') -%}
    ({{ prefix }}alias is not null and coalesce({{ prefix }}status, 'allowed') = 'allowed')
{%- endmacro %}


{% macro _is_rejected(prefix='') -%}
    {{ prefix }}status in ('placeholder', 'blocked', 'malformed')
{%- endmacro %}


{#- An aggregate: the distinct source_names of a group, sorted and joined by commas. -#}
{% macro _source_names(settings) -%}
    nullif(substring(
        ''
        {%- for name in settings.sources | map(attribute='name') | sort(case_sensitive=true) %}
        || max(case when source_name = {{ identity_resolution._literal(name) }} then {{ identity_resolution._literal(', ' ~ name) }} else '' end)
        {%- endfor %},
        3
    ), '')
{%- endmacro %}
