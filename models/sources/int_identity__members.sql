-- One row for each value of each *set*: a distinct combination of identifiers in a source. It keeps the raw value, so
-- that new rules can clean what the source has expired. An erased value keeps its keys and loses its text.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('stored', cluster=['node_key'])) }}
{%- set has_erasures = identity_resolution._has_rows('int_identity__erasures') %}
{%- set half_erased = identity_resolution._half_erased_sets(this) if has_erasures %}
{%- set since = identity_resolution._stored(
    ['set_key'], keeps_gone=true, check=identity_resolution._check_members, again=half_erased, after=identity_resolution._after_members,
    inputs=identity_resolution._override_checksum(['block', 'allow', 'link', 'unlink'], settings) + [identity_resolution._placeholder_count()],
) %}
{%- set sources = identity_resolution._opened_sources(settings.sources) %}
{%- set tallies = identity_resolution._changes('int_identity__tallies', since) %}
{%- set previous = identity_resolution._previous() or identity_resolution._format_1_members(settings) %}
{%- set has_calls = sources | selectattr('reader.roles') | list %}
{%- set type_now = identity_resolution._alias_type_now(sources) %}
{%- set given = ['set_key', 'set_check', 'source_name', 'can_link', 'given_type', 'slot_role', 'is_echo'] %}
{%- if settings.has_overrides %}
-- The overrides are checked first, by {{ identity_resolution._ref('int_identity__override_links') }}.
{%- endif %}

with
{%- if since %}
{%- set changed_sets %}
    select set_key from {{ tallies }} as tallies
    {%- if has_erasures %}
    union all
    select set_key from {{ this }}
    where node_key in (
        select named.node_key from {{ this }} as named
        where {{ identity_resolution._is_in('named.alias_key', identity_resolution._changes('int_identity__erasures', since)) }}
    )
    union all
    {{ half_erased }}
    {%- endif %}
{%- endset %}
changed_sets as (
    {{ identity_resolution._step(changed_sets) if has_erasures else changed_sets }}
),

due_sets as (
    select set_key from changed_sets
    {%- if has_calls %}
    union all
    select set_key from {{ this }} where slot_role is not null
    {%- endif %}
),
{%- endif %}

totals as (
    select
        set_key,
        {{ identity_resolution._big('sum(row_count)') }} as row_count,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at
    from {{ identity_resolution._rows('int_identity__tallies') }} as tallies
    where {{ identity_resolution._is_in('set_key', 'due_sets') if since else 'true' }}
    group by set_key
),

read_values as (
    select * from ({{ identity_resolution._read_values(
        sources, identity_resolution._days_of('select * from ' ~ tallies ~ ' as days') if since else none, settings
    ) }}) as all_read
    where {{ identity_resolution._is_in('set_key', 'changed_sets') if since else 'true' }}
),
{%- if previous %}

stored_values as (
    select * from {{ previous }} as previous
    where
        {{ identity_resolution._is_in('set_key', 'due_sets') if since else 'source_name is not null' }}
        and {{ identity_resolution._is_not_in('coalesce(previous.set_check, previous.set_key)', 'read_values', 'set_check') }}
),
{%- endif %}

typed as (
    select
        {{ given | join(', ') }},
        raw_text as given_raw,
        region as given_region,
        was_unused,
        {{ identity_resolution._cleaning_type(sources, settings) if settings.hashed_types else type_now }} as alias_type,
        raw_text,
        {{ identity_resolution._region_now(sources) }} as region
    from (
        select {{ given | join(', ') }}, raw_text, region, false as was_unused from read_values
        {%- if previous %}
        union all
        select {{ given | join(', ') }}, coalesce({{ identity_resolution._raw_column() }}, alias), region, coalesce(status = 'unused', false)
        from stored_values where erased_by is null and not _is_gone
        {%- endif %}
    ) as given_values
    {{ identity_resolution._fence() }}
),

cleaned as (
    {{ identity_resolution._cleaned(
        'typed', given + ['given_raw', 'given_region', 'was_unused'], settings.used_types, settings, identity_resolution._listed_overrides(settings)
    ) }}
),

with_ids as (
    {{ identity_resolution._with_ids('cleaned') }}
),
{%- if has_erasures %}

{{ identity_resolution._erased_nodes('with_ids', previous, settings) }}
{%- endif %}

keyed as (
    select
        {{ given | join(', ') }},
        was_unused,
        {%- if settings.hashed_types %}
        {{ type_now }} as alias_type,
        case when with_ids.{{ identity_resolution._is_of(settings.hashed_types) }} then stored_raw else given_raw end as raw_text,
        {%- else %}
        alias_type,
        given_raw as raw_text,
        {%- endif %}
        given_region as region,
        {{ 'erased_nodes.entry' if has_erasures else identity_resolution._null_text() }} as erased_by,
        {{ 'coalesce(erased_nodes.stand_in, alias)' if has_erasures else 'alias' }} as alias,
        {{ 'coalesce(erased_nodes.stand_in, spelling)' if has_erasures else 'spelling' }} as spelling,
        status,
        {{ identity_resolution._is_usable() }} and alias_type is not null as is_usable,
        case when alias_id is not null then {{ identity_resolution._key(['alias_id'], settings) }} end as alias_key,
        case when node_id is not null then {{ identity_resolution._key(['node_id'], settings) }} end as node_key
    from with_ids
    {%- if has_erasures %}
    left join erased_nodes on {{ identity_resolution._stand_in('node_id') }} = erased_nodes.stand_in
    {%- endif %}
    {%- if previous %}
    union all
    select
        {{ given | join(', ') }}, coalesce(status = 'unused', false), {{ type_now }}, null, null, erased_by, alias, alias,
        status, is_usable, alias_key, node_key
    from stored_values
    where erased_by is not null and not _is_gone
    {%- endif %}
),
{%- if has_calls %}

{{ identity_resolution._unchosen_roles('keyed', '(select * from %s as stored where not _is_gone and %s)' | format(
    this, identity_resolution._is_not_in('stored.set_key', 'due_sets', 'set_key')
) if since else none) }}
{%- endif %}

chosen as (
    select
        keyed.*,
        keyed.alias_type is null {{- ' or unchosen.set_key is not null' if has_calls }} as is_unused,
        coalesce(totals.row_count, 0) as row_count,
        totals.first_seen_at,
        totals.last_seen_at
    from keyed
    left join totals on keyed.set_key = totals.set_key
    {%- if has_calls %}
    left join unchosen on keyed.set_key = unchosen.set_key and keyed.slot_role = unchosen.slot_role
    {%- endif %}
    where totals.set_key is not null or keyed.source_name is null
),

{%- set strength = 'case when not is_unused then ' ~ identity_resolution._type_strength('alias_type', settings) ~ ' end' %}
{%- set in_order = "over (partition by set_key order by coalesce(%s, 9999), coalesce(spelling, alias, ''))" | format(strength) %}

placed as (
    select
        *,
        {{ strength }} as strength,
        dense_rank() {{ in_order }} as place,
        coalesce(lag(node_key) {{ in_order }} = node_key, false) as is_repeat,
        {%- if has_calls and since %}
        max(case when is_unused <> was_unused then 1 else 0 end) over (partition by set_key) = 1 as has_new_role,
        {%- endif %}
        -- A malformed or unused value on an erased person's row is likely theirs too.
        {{ "coalesce(erased_by, case when is_unused or status = 'malformed' then min(erased_by) over (partition by set_key) end)"
            if has_erasures else 'erased_by' }} as blanked_by
    from chosen
)

select
    {{ given | join(', ') }},
    case when blanked_by is null then nullif(raw_text, coalesce(alias, '')) end as {{ identity_resolution._raw_column() }},
    region,
    blanked_by as erased_by,
    strength,
    case when blanked_by is null or erased_by is not null then alias end as alias,
    case when blanked_by is null then nullif(spelling, alias) end as spelling,
    case when is_unused then 'unused' else status end as status,
    is_usable and not is_unused as is_usable,
    alias_key,
    node_key,
    place,
    is_repeat,
    row_count,
    first_seen_at,
    last_seen_at,
    false as _is_gone
from placed
{%- if has_calls and since %}
where has_new_role or {{ identity_resolution._is_in('set_key', 'changed_sets') }}
{%- endif %}
{%- if previous %}

-- Of a set that is gone, the keys stay to say which people it touched, and an erased value to be known again.
union all

select
    set_key, null, source_name, false, null, null, false, null, null, erased_by, null, case when erased_by is not null then alias end, null, null,
    is_usable, alias_key, node_key, null, false, null, null, null, true
from {{ previous }} as previous
where
    source_name is not null
    {%- if since %}
    and set_key in (select changed_sets.set_key from changed_sets where {{ identity_resolution._is_not_in('changed_sets.set_key', 'totals', 'set_key') }})
    {%- else %}
    and erased_by is not null and {{ identity_resolution._is_not_in('previous.set_key', 'totals', 'set_key') }}
    {%- endif %}
{%- endif %}
