{#- A tenant is a part of every id, so no key, and hence no link or limit, reaches from one to another. Without tenants these add nothing. -#}

{#- The settings have checked that all sources agree. -#}
{% macro _has_tenants() %}
    {% do return((var('identity_sources', none) or [{}])[0].get('tenant') is not none) %}
{% endmacro %}


{#- For a list of column names. -#}
{% macro _tenant_column() %}
    {% do return(['tenant'] if identity_resolution._has_tenants() else []) %}
{% endmacro %}


{#- A row's tenant as text, from a setting's column or expression, or none without tenants. A blank one is null. -#}
{% macro _tenant_of(setting, given, columns) %}
    {% if (given is not none) != identity_resolution._has_tenants() %}
        {% do identity_resolution._bad_setting(
            setting, given, 'The sources have tenants, so name the column here too.' if given is none else 'No source has a tenant. Give each one, or leave this out.'
        ) %}
    {% elif given is none %}
        {% do return(none) %}
    {% endif %}
    {% do identity_resolution._check_expression(setting, given) %}
    {% set field = identity_resolution._field(setting, given, columns) %}
    {% set text = identity_resolution._as_text(field.sql, field.column) %}
    {% do return('case when ' ~ identity_resolution._trimmed(text) ~ " <> '' then " ~ text ~ ' end') %}
{% endmacro %}


{#- The column with a comma after it, for a select or group by. -#}
{% macro _tenant(prefix='') -%}
    {{ prefix ~ 'tenant,' if identity_resolution._has_tenants() }}
{%- endmacro %}


{#- A text that is equal only within one tenant. The length keeps the tenant a:b from reading as a. -#}
{% macro _in_tenant(text, tenant='tenant') -%}
    {%- if tenant and identity_resolution._has_tenants() -%}
        cast(length({{ tenant }}) as {{ dbt.type_string() }}) || ':' || {{ tenant }} || ':' || {{ text }}
    {%- else -%}
        {{ text }}
    {%- endif -%}
{%- endmacro %}


{#- A number to count and join by. Without tenants, all rows have the same. -#}
{% macro _tenant_key(tenant='tenant') -%}
    {{ identity_resolution._hash([tenant]) if identity_resolution._has_tenants() else identity_resolution._big(0) }}
{%- endmacro %}
