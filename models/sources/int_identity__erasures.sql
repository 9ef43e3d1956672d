-- One row for each alias that was ever erased, as a hash of its id. It remembers: it outlasts the override that asked
-- for it, so an empty or missing table of overrides brings nobody back. Only a `restore` row lifts one.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('memory', settings='facts')) }}
{%- set overrides = identity_resolution._override_rows(settings) if settings.has_overrides %}
{%- do identity_resolution._check_override_rows(overrides, settings) if overrides and identity_resolution._is_building() %}
-- It comes after {{ ref('identity_resolution', 'int_identity__format').render() }}.

with asked as (
    select
        action,
        {{ identity_resolution._stand_in('alias_id') }} as entry,
        {{ identity_resolution._key(['alias_id'], settings) }} as alias_key
    {%- if overrides %}
    from {{ overrides }} as overrides
    where action in ('erase', 'restore')
    {%- else %}
    from (select {{ identity_resolution._null_text() }} as action, {{ identity_resolution._null_text() }} as alias_id) as no_overrides
    where false
    {%- endif %}
),

entries as (
    select
        action = 'restore' as is_restored,
        entry,
        alias_key,
        nullif(alias_key, alias_key) as old_alias_key,
        {{ identity_resolution._run_time() }} as erased_at
    from asked
    {%- if identity_resolution._has_own_table() %}
    union all
    select
        false as is_restored,
        entry,
        null as alias_key,
        alias_key as old_alias_key,
        erased_at
    from {{ this }}
    where _mark is not null
    {%- endif %}
)

select
    entry,
    coalesce(max(alias_key), max(old_alias_key)) as alias_key,
    min(erased_at) as erased_at,
    {{ identity_resolution._format_mark() }} as _mark
from entries
group by entry
having not {{ identity_resolution._any('is_restored') }}
