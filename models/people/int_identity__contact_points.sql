-- One row for each email and phone node, with the latest choice made for its address. Two alias types can hold one
-- address, and then share its choices.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_contact_points)) }}
{%- set is_email = identity_resolution._is_one_of('strength', identity_resolution._strengths(settings, 'normalize', ['email'])) %}
{%- set is_address = identity_resolution._is_one_of('strength', identity_resolution._strengths(settings, 'normalize', identity_resolution._channels())) %}
{%- set channel = 'case when ' ~ is_email ~ " then 'email' else 'phone' end" %}

{#- A phone starts with its country code if it was written with a +, or a region's plan fits it. #}
{%- set has_country_code %}
    {{ identity_resolution._matches(identity_resolution._replace_matches('written', '[^0-9+]+', ''), '[+]+[1-9][0-9+]*') }}
    {%- if settings.has_phone_regions and not settings.used_types | selectattr('normalize', 'eq', 'phone') | selectattr('clean') | list %}
    or {{ identity_resolution._replace_matches('written', '[^0-9]+', '') }} <> spelling
    {%- endif %}
    {%- if settings.phone_region %}
    or {{ identity_resolution._with_country_code('spelling', identity_resolution._home_plan(settings)) }} = spelling
    {%- endif %}
{%- endset %}

with addresses as {{ identity_resolution._inlined() }} (
    select
        set_key,
        node_key,
        alias,
        coalesce({{ identity_resolution._raw_column() }}, alias) as written,
        coalesce(spelling, alias) as spelling,
        {{ channel }} as channel,
        {{ identity_resolution._alias_id(channel, 'coalesce(spelling, alias)') }} as address_id
    from {{ ref('identity_resolution', 'int_identity__members').render() }}
    where is_usable and erased_by is null and {{ is_address }}
),

spellings as (
    select
        *,
        max(last_seen_at) over (partition by node_key) as node_last_seen_at
    from {{ ref('identity_resolution', 'int_identity__published_aliases').render() }}
    where {{ is_address }}
),

nodes as (
    select
        node_key,
        channel,
        address_id,
        case
            when {{ identity_resolution._any("channel = 'phone' and (" ~ has_country_code ~ ')') }}
                then '+' || {{ identity_resolution._without_trunk('min(spelling)') }}
        end as e164
    from addresses
    group by node_key, channel, address_id
),

choices as (
    select
        addresses.address_id,
        addresses.alias,
        details.source_name,
        case when addresses.channel = 'email' then details.email_choice else details.phone_choice end as is_opted_in,
        case when addresses.channel = 'email' then details.email_chosen_at else details.phone_chosen_at end as given_at
    from addresses
    inner join {{ ref('identity_resolution', 'int_identity__details').render() }} as details on addresses.set_key = details.set_key
),

-- A choice of unknown time is taken at its worst: an opt-in as the oldest of all, and an opt-out as the newest.
ranked as (
    select
        *,
        {{ identity_resolution._trusted_time('given_at') }} as chosen_at,
        coalesce(
            {{ identity_resolution._trusted_time('given_at') }},
            case when is_opted_in then {{ identity_resolution._start_of_time() }} else {{ identity_resolution._end_of_time() }} end
        ) as time_order,
        case when is_opted_in then 1 else 0 end as choice_order,
        {{ identity_resolution._source_number('source_name', settings) }} as source_number
    from choices
    where is_opted_in is not null
),

latest as (
    {{ identity_resolution._first_rows(
        'ranked', ['address_id'], ['time_order desc', 'choice_order', 'source_number', 'alias'],
        ['alias', 'source_name', 'is_opted_in', 'chosen_at']
    ) }}
),

points as (
    select
        spellings.person_key,
        spellings.node_key,
        nodes.address_id,
        spellings.merged_id,
        spellings.alias_id,
        spellings.strength,
        nodes.channel,
        case
            when nodes.channel = 'email' or {{ identity_resolution._is_one_of('spellings.strength', settings.hashed_types | map(attribute='strength') | list) }}
                then {{ identity_resolution._unquoted('coalesce(latest.alias, spellings.alias)') }}
            else nodes.e164
        end as address,
        case when latest.is_opted_in then 'opted_in' when not latest.is_opted_in then 'opted_out' else 'unknown' end as consent,
        latest.chosen_at as consent_at,
        latest.source_name as consent_source,
        spellings.is_shared,
        spellings.node_last_seen_at as last_seen_at,
        spellings.is_person_erased
    from spellings
    inner join nodes on spellings.node_key = nodes.node_key
    left join latest on nodes.address_id = latest.address_id
    where spellings.is_main
),

judged as (
    select
        *,
        consent = 'opted_in' and address is not null and not is_person_erased as is_usable
    from points
)

select
    *,
    is_usable and row_number() over (
        partition by person_key, channel
        order by is_usable desc, is_shared asc, last_seen_at desc nulls last, consent_at desc nulls last, alias_id asc
    ) = 1 as is_best
from judged
