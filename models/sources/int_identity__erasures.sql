-- One row for each *name* of each alias that was ever erased: a hash of its id, of another spelling, or of its text as a
-- source wrote it. It remembers: it outlasts the override that asked for it and the settings that gave the id, so nothing
-- but a `restore` row brings anybody back.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('memory', settings='facts')) }}
{%- set overrides = identity_resolution._override_rows(settings) if settings.has_overrides %}
{%- do identity_resolution._check_override_rows(overrides, settings) if overrides and identity_resolution._is_building() %}
{%- set last_run = identity_resolution._remembered_table('asked_entry') %}
{%- set no_text, no_key, now = identity_resolution._null_text(), identity_resolution._big('null'), identity_resolution._run_time() %}
{%- set asked %}
    select
        action,
        alias_id,
        coalesce(source, other_alias_type) as sources,
        {{ identity_resolution._stand_in('alias_id') }} as asked_entry,
        {{ identity_resolution._key(['alias_id'], settings) }} as alias_key
    {%- if overrides %}
    from {{ overrides }} as overrides
    where action in ('erase', 'restore')
    {%- else %}
    from (select {{ no_text }} as action, {{ no_text }} as alias_id, {{ no_text }} as source, {{ no_text }} as other_alias_type) as no_overrides
    where false
    {%- endif %}
{%- endset %}
{#- The values as the last run left them, which may be under other settings. #}
{%- set last_values = identity_resolution._stored_table('int_identity__day_values') if last_run and identity_resolution._is_building() %}
{%- set old_count, new_count = run_query(
    'select (select count(*) from %s), count(*) from (%s) as asked where action = \'erase\' and %s'
    | format(last_run, asked, identity_resolution._is_not_in('asked.asked_entry', last_run, 'entry'))
)[0] if last_values else (0, 0) %}
{%- set stored_tenant = 'tenant' if new_count and 'tenant' in identity_resolution._lowered_columns(last_values) else none %}
-- It comes after {{ ref('identity_resolution', 'int_identity__format').render() }}.

with asked as (
    {{ asked }}
),

source_names as (
    {%- for source in settings.sources %}
    select
        {{ identity_resolution._source_name(source) }} as source_name,
        {{ 'false' if source.namespace else 'true' }} as is_plain
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),
{%- if new_count %}

newly_erased as (
    select
        stored.node_key,
        asked.asked_entry
    from {{ last_values }} as stored
    inner join asked on coalesce(stored.respelled_key, stored.node_key) = asked.alias_key
    union distinct
    select
        alias_key,
        asked_entry
    from asked
),

their_values as (
    select
        stored.*,
        newly_erased.asked_entry
    from {{ last_values }} as stored
    inner join newly_erased on stored.node_key = newly_erased.node_key
    where stored.erased_by is null
),
{%- endif %}

found as (
    select asked_entry as entry, asked_entry, alias_key, {{ now }} as erased_at from asked
    union all
    select {{ identity_resolution._sourced_name('source_names.source_name', 'asked.alias_id') }}, asked.asked_entry, {{ no_key }}, {{ now }}
    from asked
    cross join source_names
    where coalesce({{ dbt.position("(', ' || source_names.source_name || ', ')", "(', ' || asked.sources || ', ')") }} > 0, source_names.is_plain)
    {%- if last_run %}
    union all
    select entry, asked_entry, alias_key, erased_at from {{ last_run }}
    where _mark is not null
    {%- endif %}
    {%- for name in ['alias', 'stand_in'] if old_count %}
    union all
    select distinct {{ name }}, erased_by, node_key, {{ now }} from {{ last_values }}
    where erased_by is not null and stand_in is not null and {{ identity_resolution._is_in('erased_by', last_run, 'entry') }}
    {%- endfor %}
    {%- for name in [
        identity_resolution._stand_in('respelled_id'), 'coalesce(stand_in, ' ~ identity_resolution._stored_name(settings, stored_tenant) ~ ')',
    ] if new_count %}
    union all
    select distinct {{ name }}, asked_entry, node_key, {{ now }} from their_values
    {%- endfor %}
),

restored as (
    select asked_entry from asked
    where action = 'restore'
)

select
    found.entry,
    found.asked_entry,
    found.alias_key,
    min(found.erased_at) as erased_at,
    {{ identity_resolution._format_mark() }} as _mark
from found
where
    found.entry is not null
    and {{ identity_resolution._is_not_in('found.entry', 'restored', 'asked_entry') }}
    and {{ identity_resolution._is_not_in('found.asked_entry', 'restored', 'asked_entry') }}
group by found.entry, found.asked_entry, found.alias_key
