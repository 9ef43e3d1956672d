-- One row for each value of each set that the graph needs, with the set's count and times over all days. That leaves out
-- the visitors, which are most. Everything after this is worked out anew from it at each run.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table')) }}
{%- do identity_resolution._plan(has_many_ids=true) %}
{%- set day_values = ref('identity_resolution', 'int_identity__day_values').render() %}
{%- set has_calls = settings.sources | selectattr('reader.roles') | list %}
{%- set raw = identity_resolution._raw_column() %}
{%- set of_day = 'set_key, day_key, set_check, row_count, first_seen_at, last_seen_at' %}
{%- set in_order = "over (partition by set_key order by coalesce(strength, 9999), coalesce(spelling, alias, ''))" %}

with
{%- if settings.has_overrides %}
-- An override can link two of a type, so its few sets are sorted.
override_ends as (
    select
        set_key as override_key,
        node_key as end_key,
        dense_rank() {{ in_order }} as end_place
    from {{ day_values }}
    where load_day = {{ identity_resolution._date(identity_resolution._no_day()) }} and source_name = ''
),

-- An override makes no alias: a value that no source has is more likely a typo.
known_ends as (
    select distinct node_key from {{ day_values }}
    where source_name <> '' and is_usable and {{ identity_resolution._is_in('node_key', 'override_ends', 'end_key') }}
),
{% endif %}
linked_days as (
    select {{ of_day }} from {{ day_values }}
    where is_first and not is_lone
    {%- if settings.has_overrides %}
        and set_key not in (
            select ends.override_key from override_ends as ends
            where {{ identity_resolution._is_not_in('ends.end_key', 'known_ends', 'node_key') }}
        )
    {%- endif %}
    union all
    select {{ of_day }} from {{ day_values }}
    where is_lone and node_key in (
        select linked.node_key from {{ day_values }} as linked
        where not linked.is_lone and linked.strength >= {{ settings.device_strength }}
    )
),

totals as (
    select
        set_key,
        min(day_key) as day_key,
        min(set_check) as set_check,
        min(set_check) <> max(set_check) as collides,
        {{ identity_resolution._big('sum(row_count)') }} as row_count,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at
    from linked_days
    group by set_key
),

-- A set has the same values on each of its days, so any one day gives them. A visitor's set with the same key comes along, to be refused.
set_values as (
    select
        totals.set_key,
        totals.collides or coalesce(day_values.set_check <> totals.set_check, false) as collides,
        totals.row_count,
        totals.first_seen_at,
        totals.last_seen_at,
        {%- for name in ['source_name', 'can_link', 'is_echo', 'is_lone', 'slot_role', 'strength', raw, 'alias', 'spelling', 'status'] %}
        day_values.{{ name }},
        {%- endfor %}
        {{ identity_resolution._tenant('day_values.') }}
        day_values.is_usable,
        coalesce(day_values.respelled_key, day_values.node_key) as alias_key,
        day_values.node_key,
        day_values.erased_by
    from {{ day_values }} as day_values
    inner join totals on day_values.set_key = totals.set_key
    where day_values.day_key = totals.day_key or (day_values.is_lone and day_values.set_check <> totals.set_check)
),
{%- if has_calls %}

-- An alias call's previous_id is a user id where some source has it as one and none has it as a cookie. Otherwise it is
-- a cookie, which can merge no two accounts.
known_nodes as (
    select distinct node_key from {{ day_values }}
    where slot_role is null and is_usable and node_key in (
        select calls.node_key from set_values as calls
        where calls.slot_role is not null
    )
),

unchosen_roles as (
    select
        calls.set_key,
        case
            when
                {{ identity_resolution._any("calls.slot_role = 'user' and known_nodes.node_key is not null") }}
                and not {{ identity_resolution._any("calls.slot_role = 'cookie' and known_nodes.node_key is not null") }}
                then 'cookie'
            else 'user'
        end as slot_role
    from set_values as calls
    left join known_nodes on calls.node_key = known_nodes.node_key
    where calls.slot_role is not null
    group by calls.set_key
),
{%- endif %}

chosen as (
    select set_values.* from set_values
    {%- if has_calls %}
    left join unchosen_roles on set_values.set_key = unchosen_roles.set_key and set_values.slot_role = unchosen_roles.slot_role
    where unchosen_roles.set_key is null
    {%- endif %}
),

{#- Expired sets are from other settings. #}
{%- set source_strengths = [] %}
{%- for source in settings.sources %}
    {%- do source_strengths.append(source.slots | map(attribute='type.strength') | sort) %}
{%- endfor %}
{%- set may_repeat_types = settings.sources | selectattr('expires_after_days') | list
    or source_strengths | map('unique') | map('list') | list != source_strengths %}

-- A value's place in its set, strongest first. Only a set with two values of one type needs sorting.
placed as (
    select
        chosen.*,
        {%- if may_repeat_types %}
        dense_rank() {{ in_order }} as place,
        coalesce(lag(node_key) {{ in_order }} = node_key, false) as is_repeat
        {%- else %}
        case chosen.source_name
            {%- for source in settings.sources %}
            when {{ identity_resolution._literal(source.name) }} then case chosen.strength
                {%- for strength in source_strengths[loop.index0] %}
                when {{ strength }} then {{ loop.index }}
                {%- endfor %}
                else 98
            end
            {%- endfor %}
            {%- if settings.has_overrides %}
            else override_ends.end_place
            {%- endif %}
        end as place,
        false as is_repeat
        {%- endif %}
    from chosen
    {%- if settings.has_overrides and not may_repeat_types %}
    left join override_ends on chosen.set_key = override_ends.override_key and chosen.node_key = override_ends.end_key
    {%- endif %}
)

select
    {{ identity_resolution._tenant() }}
    set_key,
    collides,
    nullif(source_name, '') as source_name,
    place,
    strength,
    strength < {{ settings.person_strength }} as is_account,
    strength >= {{ settings.device_strength }} as is_device,
    {{ raw }},
    alias,
    spelling,
    alias_key,
    node_key,
    status,
    erased_by,
    is_usable,
    is_echo,
    is_repeat,
    is_usable and can_link and not is_repeat and not is_lone as is_linking,
    row_count,
    first_seen_at,
    last_seen_at
from placed
