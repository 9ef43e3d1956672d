{#- Every row and column of a table, with who each row belongs to. See macros/_macros.yml. -#}
{% macro stitch(relation, identifiers, timestamp=none, prefix='') -%}
    {%- set settings = identity_resolution._settings() -%}
    {%- set columns = identity_resolution._table_columns(relation) -%}
    {%- set added = identity_resolution._identity_columns('_answer_', '_timed_', settings) -%}
    {%- do identity_resolution._check_caller('stitch', prefix, added, columns, settings) -%}
    {%- set slots = identity_resolution._slots('stitch: identifiers', identifiers, settings.types) -%}
    {%- set numbers = range(1, slots | length + 1) | list -%}
    {%- set values = identity_resolution._raw_values('stitch: identifiers', slots, columns) -%}
    {%- set set_key = identity_resolution._joined(values) -%}
    {%- set time = identity_resolution._timestamp(none) -%}
    {%- if timestamp is not none -%}
        {%- do identity_resolution._check_expression('stitch: timestamp', timestamp) -%}
        {%- set time = identity_resolution._known_time(identity_resolution._time_field('stitch: timestamp', timestamp, columns).utc) -%}
    {%- endif -%}

with identity_raw_sets as (
    select
        {%- for slot in slots %}
        {{ slot.type.strength }} as strength_{{ loop.index }},
        raw_{{ loop.index }},
        {%- endfor %}
        {{ identity_resolution._joined(identity_resolution._raw_columns({'slots': slots})) }} as set_key
    from (
        select distinct
            {%- for value in values %}
            {{ value }} as raw_{{ loop.index }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ relation }}
    ) as distinct_values
),

identity_sets as (
    {{ identity_resolution._cleaned('identity_raw_sets', ['set_key'], identity_resolution._slot_types([{'slots': slots}], numbers), settings) }}
),

identity_named_sets as (
    select
        *
        {%- for number in numbers %},
        case
            when alias_key_{{ number }} is not null then {{ identity_resolution._alias_id('strength_' ~ number, 'alias_' ~ number, settings) }}
        end as own_id_{{ number }}
        {%- endfor %}
    from identity_sets
    {{ identity_resolution._fence() }}
),

identity_answers as (
    {{ identity_resolution._set_answers('identity_named_sets', numbers, settings, by_id=true) }}
),

identity_moments as (
    select
        {{ set_key }} as set_key,
        {{ time }} as seen_at
    from {{ relation }}
),

identity_timed as (
    {{ identity_resolution._timed_answers('identity_moments', 'identity_answers', numbers, settings) }}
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
{%- endmacro %}


{#- For a public macro that adds columns, under a prefix, to a user's table. -#}
{% macro _check_caller(macro_name, prefix, added, columns, settings) %}
    {% if not settings.is_on %}
        {% do identity_resolution._bad_setting('identity_sources', none, macro_name ~ '() needs it, as a var of the whole project.') %}
    {% endif %}
    {% if prefix is not string or not modules.re.fullmatch('([A-Za-z_][A-Za-z0-9_]*)?', prefix) %}
        {% do identity_resolution._bad_setting(macro_name ~ ': prefix', prefix, 'Use letters, digits and underscores.') %}
    {% endif %}
    {% for name in columns | map('lower') if name.startswith(prefix | lower) and name[prefix | length:] in added %}
        {% do identity_resolution._bad_setting(
            macro_name ~ ': prefix', prefix, 'The table has a column ' ~ name ~ " already. Pass prefix='identity_' to rename the added ones."
        ) %}
    {% endfor %}
{% endmacro %}
