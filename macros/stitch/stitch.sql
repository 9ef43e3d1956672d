{#- Every row and column of a table, with who each row belongs to. See _stitch.yml. -#}
{% macro stitch(relation, identifiers=none, timestamp=none, prefix='', namespace=none, phone_region=none, company=none, tenant=none) -%}
    {%- set settings = identity_resolution._settings() -%}
    {%- set columns = identity_resolution._table_columns(relation) -%}
    {%- set added = identity_resolution._identity_columns('_answer_', '_timed_', settings) -%}
    {%- do added.update({'company_id': '_company_id'}) if company is not none -%}
    {%- do identity_resolution._check_caller('stitch', prefix, added, columns, settings) -%}
    {%- do identity_resolution._check_choice('stitch: namespace', namespace | lower, settings.namespaces) if namespace is not none -%}
    {%- set tenant_sql = identity_resolution._tenant_of('stitch: tenant', tenant, columns) -%}
    {%- set namespace_name = namespace | lower if namespace else none -%}
    {%- set companies = identity_resolution._stitched_companies(relation, company, namespace_name, columns, tenant_sql, settings) if company is not none -%}
    {%- set slots = identity_resolution._slots('stitch: identifiers', identity_resolution._identifiers_or_nobody(identifiers, company), settings.types, namespace_name) -%}
    {%- set values = dict(identity_resolution._raw_values('stitch: identifiers', slots, columns, tenant_sql), region=identity_resolution._table_region('stitch: phone_region', phone_region, columns)) -%}
    {%- set key_parts = values | list if phone_region else (values | list)[:-1] -%}
    {%- set set_key = identity_resolution._joined((values.values() | list)[:key_parts | length]) -%}
    {%- set time = identity_resolution._timestamp(none) -%}
    {%- if timestamp is not none -%}
        {%- do identity_resolution._check_expression('stitch: timestamp', timestamp) -%}
        {%- set time = identity_resolution._known_time(identity_resolution._time_field('stitch: timestamp', timestamp, columns).utc) -%}
    {%- endif -%}

with identity_sets as (
    select
        *,
        {{ identity_resolution._joined(key_parts) }} as set_key
    from (
        select distinct
            {%- for name, value in values.items() %}
            {{ value }} as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ relation }}
    ) as distinct_values
),

identity_values as (
    {{ identity_resolution._unpivoted('identity_sets', slots, {
        'set_key': 'set_key', 'alias_type': identity_resolution._by_slot(slots | map(attribute='type.name') | list), 'region': 'region',
    }) }}
),

identity_known as (
    {{ identity_resolution._looked_up('identity_values', slots, settings) }}
),

identity_answers as (
    {{ identity_resolution._set_answers('identity_known') }}
),

identity_moments as (
    select
        asking.set_key,
        identity_answers.timed_before,
        asking.moment
    from (
        select distinct set_key, moment
        from (select {{ set_key }} as set_key, {{ identity_resolution._moment(time, settings) }} as moment from {{ relation }}) as keyed_rows
        where set_key in (select timed.set_key from identity_answers as timed where timed.timed_before is not null)
    ) as asking
    inner join identity_answers on asking.set_key = identity_answers.set_key
),

identity_timed as (
    {{ identity_resolution._timed_answers('identity_moments', '(select distinct set_key, place, node_key from identity_known where is_shared)', ref('identity_resolution', 'int_identity__windows').render()) }}
)

{#- The joined columns are renamed so that the caller's expressions cannot meet them. #}
select
    identity_rows.*
    {%- for name, expression in added.items() %},
    {{ expression }} as {{ prefix }}{{ name }}
    {%- endfor %}
from (select * from {{ relation }}) as identity_rows
left join (
    select
        {%- for name in ['set_key', 'merged_id', 'account_id', 'resolution', 'is_shared_device'] %}
        {{ name }} as _answer_{{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ identity_resolution._keyed('identity_answers', 'set_key') }} as keyed_answers
) as answers on {{ set_key }} = _answer_set_key
left join (
    select
        {%- for name in ['set_key', 'moment', 'merged_id', 'account_id'] %}
        {{ name }} as _timed_{{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from identity_timed
) as timed on _answer_set_key = _timed_set_key and {{ identity_resolution._moment(time, settings) }} = _timed_moment
{%- if companies %}
left join (
    select company_key as _company_key, company_id as _company_id from ({{ companies.answers }}) as company_answers
) as companies on {{ companies.key }} = _company_key
{%- endif %}
{%- endmacro %}


{#- The region of the phones of a table that is no source. -#}
{% macro _table_region(setting, phone_region, columns) -%}
    {%- if phone_region is none -%}
        {{ identity_resolution._null_text() }}
    {%- elif identity_resolution._is_region_code(phone_region, columns) -%}
        {{ identity_resolution._as_text(identity_resolution._literal(identity_resolution._phone_region(setting, phone_region) if execute else '')) }}
    {%- else -%}
        {%- set field = identity_resolution._field(setting, phone_region, columns) -%}
        {{ identity_resolution._as_text(field.sql, field.column) }}
    {%- endif -%}
{%- endmacro %}


{#- For a public macro that adds columns, under a prefix, to a user's table. -#}
{% macro _check_caller(macro_name, prefix, added, columns, settings) %}
    {% do identity_resolution._check_is_on(settings, macro_name ~ '() needs it, as a var of the whole project.') %}
    {% if prefix is not string or not modules.re.fullmatch('([A-Za-z_][A-Za-z0-9_]*)?', prefix) %}
        {% do identity_resolution._bad_setting(macro_name ~ ': prefix', prefix, 'Use letters, digits and underscores.') %}
    {% endif %}
    {% for name in columns | map('lower') if name.startswith(prefix | lower) and name[prefix | length:] in added %}
        {% do identity_resolution._bad_setting(
            macro_name ~ ': prefix', prefix, 'The table has a column ' ~ name ~ " already. Pass prefix='identity_' to rename the added ones."
        ) %}
    {% endfor %}
{% endmacro %}
