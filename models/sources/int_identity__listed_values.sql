-- One row for each blocked, allowed or erased value, from the vars and the overrides. Entries are hashes.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.has_lists) }}
{%- if identity_resolution._renders([], overrides=true) %}
{%- set types = settings.types.values() | list %}
{%- set overrides = identity_resolution._override_rows(settings) if settings.has_overrides %}
{%- if overrides and identity_resolution._is_building() %}
    {%- do identity_resolution._check_override_rows(overrides, settings) %}
{%- endif %}

with given as (
    select
        'block' as action,
        cast(null as {{ dbt.type_int() }}) as strength,
        {{ identity_resolution._null_text() }} as given_value
    {%- for action, entries in [('block', settings.blocked_values), ('allow', settings.allowed_values)] %}
    {%- for entry in entries %}
    union all
    select
        '{{ action }}' as action,
        {{ settings.types[entry.type].strength if entry.type else 'null' }} as strength,
        {{ identity_resolution._literal(entry.value) }} as given_value
    {%- endfor %}
    {%- endfor %}
    {%- if overrides %}
    union all
    select
        action,
        {{ identity_resolution._override_strength('alias_type', settings) }} as strength,
        alias as given_value
    from {{ overrides }} as overrides
    where action in ('block', 'allow')
    {%- endif %}
),

strengths as (
    {%- for type in types %}
    select {{ type.strength }} as strength {{ 'union all' if not loop.last }}
    {%- endfor %}
),

typed as (
    select
        given.action,
        strengths.strength,
        {{ identity_resolution._trimmed('given.given_value') }} as given_value
    from given
    cross join strengths
    where given.strength is null or given.strength = strengths.strength
),

spellings as (
    select
        action,
        strength,
        given_value as spelling
    from typed
    union all
    select
        action,
        strength,
        normalized as spelling
    from (
        select
            *,
            {{ identity_resolution._normalized('given_value', 'strength', types) }} as normalized
        from typed
    ) as cleaned
    where not {{ identity_resolution._is_malformed('normalized', 'strength', types) }}
)

select distinct
    action,
    {{ identity_resolution._list_entry('strength', identity_resolution._unquoted('spelling')) }} as entry
from spellings
where spelling is not null
{%- if overrides %}

union all

select distinct
    action,
    {{ identity_resolution._stand_in('alias_id') }} as entry
from {{ overrides }} as overrides
where action = 'erase'
{%- endif %}
{%- endif %}
