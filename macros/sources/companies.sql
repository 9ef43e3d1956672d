{#- How a row's company ids are stored. int_identity__details has their text, and the facts only the `company_key` that stands for them. -#}

{#- The stored column of a type. Rows that a source has expired hold the plain type under its first name. -#}
{% macro _company_column(type) %}
    {% do return('match_company' if type == 'company' else 'company_by_' ~ type) %}
{% endmacro %}


{#- An opened source's company_key and company ids, as {column: _field}. -#}
{% macro _company_fields(source) %}
    {% set values = identity_resolution._raw_values(source.label ~ ': company', source.company, source.table_columns, source.tenant_sql).values() | list %}
    {% set name = identity_resolution._literal(([source.name] + source.company | map(attribute='given') | list) | join(' ')) %}
    {% set key = 'case when ' ~ values[:source.company | length] | join(' is not null or ') ~ ' is not null then ' ~ identity_resolution._md5(identity_resolution._joined([name] + values)) ~ ' end' %}
    {% set fields = {'company_key': {'sql': key, 'column': none}} if values else {} %}
    {% for slot in source.company %}
        {% do fields.update({identity_resolution._company_column(slot.given): {'sql': values[loop.index0], 'column': {'dtype': 'text'}}}) %}
    {% endfor %}
    {% do return(fields) %}
{% endmacro %}


{#-
    Cleans company ids. `relation` has any tenant, the `kept` columns, company_type and raw_text. Gives the kept columns, company_type,
    alias and alias_id, for each value that names a company. Every company's id is made here.
-#}
{% macro _company_aliases(relation, kept, settings) -%}
    {%- set kept = identity_resolution._tenant_column() + kept -%}
    {%- set columns = (kept + ['company_type']) | join(', ') -%}
    {%- set listed = identity_resolution._listed_overrides(settings) -%}
    {#- A list's entry counts for companies if it names no type. -#}
    {%- set lists = {} -%}
    {%- for action, entries in [('allow', settings.allowed_values), ('block', settings.blocked_values)] -%}
        {%- set untyped = entries | rejectattr('type') | list -%}
        {%- set values = untyped | selectattr('value') | map(attribute='value') | map('trim') | map('lower') | list -%}
        {%- set tests = [identity_resolution._is_one_of_texts('value_compared', values)] + ([identity_resolution._is_on_list('value_compared', action)] if listed else []) -%}
        {%- set pattern = identity_resolution._globs_pattern(untyped, false) -%}
        {%- do tests.append(identity_resolution._matches('value_compared', pattern)) if pattern -%}
        {%- do lists.update({action: tests | join(' or ')}) -%}
    {%- endfor -%}
    with {{ identity_resolution._domains('company', relation, kept + ['company_type'], "company_type = 'domain'") }},
    {%- if listed %}

    listed_spellings as (
        select {{ identity_resolution._tenant() }} action, lower(alias) as value_compared from {{ listed }} as listed where alias_type is null
    ),
    {%- endif %}

    company_spellings as (
        select {{ columns }}, is_nobodys, domain, {{ identity_resolution._spelled('raw_text') }} as spelling from company_domains
        {{ identity_resolution._fence() }}
    ),

    company_texts as (
        select
            {{ columns }},
            is_nobodys,
            {{ identity_resolution._as_text(
                "case when company_type = 'domain' then domain " ~ identity_resolution._when_whole_number('spelling') ~ ' else spelling end'
            ) }} as alias
        from company_spellings
        {{ identity_resolution._fence() }}
    )

    select
        {{ columns }},
        alias,
        {{ identity_resolution._alias_id('company_type', 'alias') }} as alias_id
    from (select *, lower(alias) as value_compared from company_texts) as compared
    where alias <> '' and ({{ lists.allow }} or not (is_nobodys or {{ lists.block }} or {{ identity_resolution._is_placeholder([], []) }}))
{%- endmacro %}
