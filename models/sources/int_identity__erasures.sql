-- One row for each alias that was ever erased, as a hash of its id. It outlasts the override that asked for it,
-- so an empty or missing table of overrides brings nobody back. Only a `restore` row lifts one.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('stored', settings='facts')) }}
{%- set overrides = identity_resolution._override_rows(settings) if settings.has_overrides %}
{%- if identity_resolution._is_building() %}
    {%- do identity_resolution._check_server() %}
    {%- do identity_resolution._check_collation(this) %}
    {%- do identity_resolution._check_override_rows(overrides, settings) if overrides %}
{%- endif %}
{%- set restores = identity_resolution._override_checksum(['restore'], settings) %}
{%- set since = identity_resolution._stored(['entry'], inputs=restores, after=identity_resolution._after_erasures) %}
{%- set previous = identity_resolution._previous() or identity_resolution._format_1_erasures() %}

with asked as (
    select
        action,
        {{ identity_resolution._stand_in('alias_id') }} as entry,
        {{ identity_resolution._key(['alias_id'], settings) }} as alias_key
    {%- if overrides %}
    from {{ overrides }} as overrides
    where action in ('erase', 'restore')
    {%- else %}
    from (select '' as action, '' as alias_id) as no_overrides
    where false
    {%- endif %}
),

entries as (
    select
        action,
        entry,
        alias_key,
        {{ identity_resolution._run_time() }} as erased_at
    from asked
    {%- if previous %}
    union all
    select
        'remembered' as action,
        entry,
        null as alias_key,
        erased_at
    from {{ previous }} as previous
    where not _is_gone
    {%- endif %}
)

select
    entry,
    max(alias_key) as alias_key,
    min(erased_at) as erased_at,
    false as _is_gone
from entries
group by entry
having not {{ identity_resolution._any("action in ('restore', 'remembered')" if since else "action = 'restore'") }}
