-- One row for each value of each *set*, on each load day and event date that has the set, with its count and times. A set
-- is one combination of a source's identifiers. The raw value is kept too, so that new rules can clean what a source has expired.
-- The source '' has the `link` and `same` overrides.
{%- set settings = identity_resolution._settings() %}
{{ config(
    post_hook='{{ identity_resolution._erase_stored_values() }}', **identity_resolution._config('days', cluster=['load_day', 'node_key'], date='event_date')
) }}
{%- set load_days = ref('identity_resolution', 'int_identity__load_days').render() %}
{%- set facts = ref('identity_resolution', 'int_identity__facts').render() %}
{%- set erasures = ref('identity_resolution', 'int_identity__erasures').render() %}
{%- do identity_resolution._check_is_current('int_identity__facts', load_days) %}
{%- set sources = identity_resolution._opened_sources(settings.sources) %}
{%- set no_day = identity_resolution._date(identity_resolution._no_day()) %}
{%- set also_due %}
    select '', {{ no_day }}
    union distinct
    select source_name, load_day from {{ load_days }} where {{ identity_resolution._is_in('load_day', this, 'unsettled_day') }}
{%- endset %}
{%- set due = identity_resolution._due_days(load_days, sources, [
    identity_resolution._override_checksum(['block', 'allow', 'restore'], settings),
    identity_resolution._seed_count(ref('identity_resolution', 'identity__placeholders')),
], also_due, identity_resolution._check_values) %}
{%- set is_stored = identity_resolution._has_own_table()
    and (not identity_resolution._has_tenants() or 'tenant' in identity_resolution._lowered_columns(this)) %}
{%- set has_erasures = identity_resolution._has_erasures() %}
{%- set has_expiry = is_stored and sources | selectattr('expires_after_days') | list %}
{%- set of_set = identity_resolution._tenant() ~ 'set_key, set_check, source_name, can_link, given_type, slot_role, is_echo, is_first, is_only' %}
{%- set raw = identity_resolution._raw_column() %}
{%- set written_name = identity_resolution._written_name('given_raw', settings) %}
{%- set type_now = identity_resolution._alias_type_now(sources) %}
{%- set no_text, no_time = identity_resolution._null_text(), identity_resolution._timestamp(none) %}
{%- if settings.has_overrides %}
-- The overrides are checked first, by {{ ref('identity_resolution', 'int_identity__override_links').render() }}.
{%- endif %}

-- 1. Count the due days' sets. A time in the future is unknown until it is reached, so its day is unsettled, and stays due.
with tallies as (
    select
        source_name,
        load_day,
        event_date,
        set_key,
        count(*) as row_count,
        min({{ identity_resolution._trusted_time('seen_at') }}) as first_seen_at,
        max({{ identity_resolution._trusted_time('seen_at') }}) as last_seen_at,
        case when max(seen_at) > {{ identity_resolution._run_time(days=1) }} then load_day end as unsettled_day
    from {{ facts }}
    where {{ due.is_due }}
    group by source_name, load_day, event_date, set_key
    {%- if settings.has_overrides %}
    union all
    select distinct
        '' as source_name,
        {{ no_day }} as load_day,
        {{ identity_resolution._date(none) }} as event_date,
        {{ identity_resolution._key(['pair'], settings) }} as set_key,
        0 as row_count,
        {{ no_time }} as first_seen_at,
        {{ no_time }} as last_seen_at,
        {{ identity_resolution._date(none) }} as unsettled_day
    from ({{ identity_resolution._override_ends(identity_resolution._joining_actions(), settings) }}) as ends
    {%- endif %}
),

-- 2. Find those sets' raw values: in the sources or, for an expired set, where they are stored.
read_values as (
    {%- for source in sources %}
    {{ identity_resolution._set_values(source, due.days, settings) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
    {%- if settings.has_overrides %}
    union all
    select distinct
        {{ identity_resolution._key(['pair'], settings) }} as set_key,
        {{ identity_resolution._hash(["'check ' || pair"]) }} as set_check,
        '' as source_name,
        true as can_link,
        alias_type as given_type,
        {{ no_text }} as slot_role,
        false as is_echo,
        is_first,
        false as is_only,
        region,
        {{ identity_resolution._tenant() }}
        raw_text,
        false as is_empty
    from ({{ identity_resolution._override_ends(identity_resolution._joining_actions(), settings) }}) as ends
    {%- endif %}
),
{%- if has_expiry %}

expired_values as (
    select * from (
        select
            *,
            dense_rank() over (partition by set_key order by load_day, event_date nulls last) as day_number
        from {{ this }} as stored
        where {{ due.is_due }} and source_name <> '' and {{ identity_resolution._is_not_in('stored.set_key', 'read_values', 'set_key') }}
    ) as stored_days
    where day_number = 1
),
{%- endif %}

given as (
    select {{ of_set }}, raw_text, region from read_values
    {%- if has_expiry %}
    union all
    select {{ of_set }}, coalesce({{ raw }}, alias), region from expired_values
    where erased_by is null
    {%- endif %}
),

-- 3. Clean them. One that its source no longer names is stored all the same, so it must be hashed if its type is.
typed as (
    select
        {{ of_set }},
        raw_text as given_raw,
        region as given_region,
        coalesce(
            {{ type_now }},
            case when {{ identity_resolution._is_one_of_texts('given_type', settings.hashed_types | map(attribute='name') | list) }} then given_type end
        ) as alias_type,
        raw_text,
        case
            {%- for source in sources if source.region_code %}
            when source_name = {{ identity_resolution._literal(source.name) }} then '{{ source.region_code }}'
            {%- endfor %}
            when true then region
        end as region
    from given
    {{ identity_resolution._fence() }}
),

cleaned as (
    {{ identity_resolution._cleaned(
        'typed', of_set.replace(' ', '').split(',') + ['given_raw', 'given_region'], settings.used_types, settings, identity_resolution._listed_overrides(settings)
    ) }}
),

with_ids as (
    {{ identity_resolution._with_ids('cleaned') }}
),
{%- if has_erasures %}

-- 4. Find the erased nodes. Any name of any spelling erases them all.
{%- set names = identity_resolution._names_of_value(settings) %}
named as (
    select
        node_id,
        case name_number {%- for name in names %} when {{ loop.index }} then {{ name }}{% endfor %} end as entry
    from with_ids
    cross join ({% for name in names %}select {{ loop.index }} as name_number{{ ' union all ' if not loop.last }}{% endfor %}) as numbers
),

erased_nodes as (
    select
        named.node_id as erased_id,
        min(erasures.asked_entry) as entry
    from named
    inner join {{ erasures }} as erasures on named.entry = erasures.entry
    group by named.node_id
),
{%- endif %}

-- 5. Give each value its keys. All spellings of a value are one *node*.
keyed as (
    select
        {{ of_set }},
        {{ identity_resolution._type_strength(type_now if settings.hashed_types else 'alias_type', settings) }} as strength,
        {{ 'coalesce(stored_raw, given_raw)' if settings.hashed_types else 'given_raw' }} as raw_text,
        given_region as region,
        alias,
        spelling,
        status,
        {{ identity_resolution._is_usable() }} as is_usable,
        alias_id,
        nullif(node_id, alias_id) as respelled_id,
        case when alias_id is not null then {{ identity_resolution._key(['alias_id'], settings) }} end as alias_key,
        case when node_id is not null then {{ identity_resolution._key(['node_id'], settings) }} end as node_key,
        {{ 'erased_nodes.entry' if has_erasures else no_text }} as erased_by,
        {%- set loses_text = ['erased_nodes.entry is not null'] * has_erasures + ['stored_raw is not null'] * (settings.hashed_types != []) %}
        {{ 'case when %s then %s end' | format(loses_text | join(' or '), written_name) if loses_text else no_text }} as stand_in
    from with_ids
    {%- if has_erasures %}
    left join erased_nodes on with_ids.node_id = erased_nodes.erased_id
    {%- endif %}
    {%- if has_expiry %}
    union all
    select
        {{ of_set }}, {{ identity_resolution._type_strength(type_now, settings) }}, {{ no_text }}, {{ no_text }}, alias, alias, status, is_usable,
        {{ no_text }}, {{ no_text }}, coalesce(respelled_key, node_key), node_key, erased_by, stand_in
    from expired_values
    where erased_by is not null
    {%- endif %}
),

-- 6. A device is *lone* on a row that says nothing else of anybody. One that is lone on all its rows is a visitor.
judged as (
    select
        {{ of_set }}, strength, raw_text, region, alias, spelling, alias_id, respelled_id, alias_key, node_key, erased_by, stand_in,
        case when strength is null then 'unused' else status end as status,
        strength is not null and is_usable as is_usable,
        coalesce(
            is_only and is_usable and strength >= {{ settings.device_strength }} and alias_key = node_key and slot_role is null and erased_by is null
            and not {{ identity_resolution._is_one_of_texts('source_name', settings.sources | selectattr('traits') | map(attribute='name') | list) }},
            false
        ) as is_lone
    from keyed
),
{%- if is_stored %}

-- A day that is read again has no new visitors.
known_visitors as (
    select
        {{ identity_resolution._tenant() }}
        given_type,
        alias,
        min(visitor_since) as visitor_since
    from {{ this }}
    where {{ due.is_due }} and visitor_since is not null and fingerprint is not null
    group by {{ identity_resolution._tenant() }} given_type, alias
),
{%- endif %}

-- 7. Put them on their days. What holds for a whole set stands on its first value, and what equals another column is null,
-- since every run reads this table and a null is free. A set that left its source before its values were stored has none.
dated as (
    select
        {{ identity_resolution._tenant('judged.') }}
        tallies.source_name,
        tallies.load_day,
        tallies.event_date,
        tallies.set_key,
        case when judged.is_first then judged.set_check end as set_check,
        coalesce(judged.can_link, false) as can_link,
        judged.given_type,
        judged.slot_role,
        coalesce(judged.is_echo, false) as is_echo,
        coalesce(judged.is_first, true) as is_first,
        coalesce(judged.is_only, false) as is_only,
        nullif(judged.raw_text, coalesce(judged.alias, '')) as {{ raw }},
        judged.region,
        judged.strength,
        judged.alias,
        nullif(judged.spelling, judged.alias) as spelling,
        judged.respelled_id,
        case when judged.set_key is null then 'unused' else judged.status end as status,
        coalesce(judged.is_usable, false) as is_usable,
        nullif(judged.alias_key, judged.node_key) as respelled_key,
        judged.node_key,
        judged.erased_by,
        judged.stand_in,
        {{ 'judged.blanked_by,' if has_erasures }}
        coalesce(judged.is_lone, false) as is_lone,
        case when judged.is_lone then judged.alias_id end as visitor_id,
        coalesce(
            {{ 'known_visitors.visitor_since' if is_stored else no_time }},
            case when judged.is_lone then {{ identity_resolution._run_time() }} end
        ) as visitor_since,
        {%- for name in ['row_count', 'first_seen_at', 'last_seen_at'] %}
        case when coalesce(judged.is_first, true) then tallies.{{ name }} end as {{ name }},
        {%- endfor %}
        tallies.unsettled_day
    from tallies
    left join {{ '(%s) as' | format(identity_resolution._with_blanked_by('judged', settings)) if has_erasures }} judged on tallies.set_key = judged.set_key
    {%- if is_stored %}
    left join known_visitors on judged.given_type = known_visitors.given_type and judged.alias = known_visitors.alias
        {{- ' and judged.tenant = known_visitors.tenant' if identity_resolution._has_tenants() }}
    {%- endif %}
)
{%- set columns = identity_resolution._value_columns() | reject('in', ['day_key', 'listed_at', 'fingerprint']) | list %}
{%- if has_erasures %},

erased as (
    {{ identity_resolution._without_erased_text('dated', columns, settings) }}
)
{%- endif %}

-- 8. Sort them, if there are events. That takes a third less time without the columns that can be added afterwards.
select
    {%- for name in columns %}
    {{ no_text ~ ' as ' if name in ['erased_by', 'stand_in'] and not (has_erasures or has_expiry or settings.hashed_types) }}{{ name }},
    {%- endfor %}
    {{ identity_resolution._hash(['load_day', 'event_date']) }} as day_key,
    {{ due.stamps }}
from (
    select * from {{ 'erased' if has_erasures else 'dated' }}
    {{ identity_resolution._stored_in_order_of('is_lone, event_date') if settings.has_events }}
) as in_order
