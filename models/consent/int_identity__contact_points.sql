-- One row for each email and phone node, with its standing choice, and whether it can be mailed or dialled.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_contact_points)) }}
{%- set relays = "(select replace(placeholder, '`', '') as domain from %s where part = 'relay')"
    | format(ref('identity_resolution', 'identity__placeholders').render()) %}
{%- set domain = identity_resolution._replace_matches('address', '^.*@', '') %}
{#- Letters of any script may stand in an email, so these list what may not. #}
{%- set word, label, ending = '[^ \t\r\n@.,;:<>()"]+', '[^ -,./:-@_]+', '[^ -@_]{2}[^ -,./:-@_]*' %}
{#- Canada's short numbers cannot be dialled from elsewhere, and its others are as in the US. #}
{%- set lengths = [] %}
{%- for plan in identity_resolution._dialling_plans().values() if not plan.startswith('CA') %}
    {%- do lengths.append('%s[0-9]{%s,%s}' | format(plan.split(' ')[1], plan.split(' ')[4], plan.split(' ')[6])) %}
{%- endfor %}

{#- A phone starts with its country code if it was written with a +, or a region's plan fits it. #}
{%- set has_country_code %}
    {{ identity_resolution._matches(identity_resolution._replace_matches('written', '[^0-9+]+', ''), '[+]+[1-9][0-9+]*') }}
    {%- if settings.has_phone_regions and not settings.used_types | selectattr('normalize', 'eq', 'phone') | selectattr('clean') | list %}
    or {{ identity_resolution._replace_matches(identity_resolution._without_extension('lower(written)'), '[^0-9]+', '') }} <> address
    {%- endif %}
    {%- if settings.phone_region %}
    or {{ identity_resolution._with_country_code('address', identity_resolution._home_plan(settings)) }} = address
    {%- endif %}
{%- endset %}

with nodes as (
    select
        node_key,
        channel,
        is_hashed,
        case
            when {{ identity_resolution._any("channel = 'phone' and (" ~ has_country_code ~ ')') }}
                then '+' || {{ identity_resolution._without_trunk('min(address)') }}
        end as e164
    from {{ ref('identity_resolution', 'int_identity__addresses').render() }}
    where not is_erased
    group by node_key, channel, is_hashed
),

spellings as (
    select
        *,
        max(last_seen_at) over (partition by node_key) as node_last_seen_at
    from {{ ref('identity_resolution', 'int_identity__published_aliases').render() }}
    where {{ identity_resolution._is_one_of('strength', identity_resolution._strengths(settings, 'normalize', identity_resolution._channels())) }}
),

points as (
    select
        {{ identity_resolution._tenant('spellings.') }}
        spellings.person_key,
        spellings.merged_id,
        spellings.alias_id,
        spellings.strength,
        nodes.channel,
        case
            when nodes.is_hashed then spellings.alias
            when nodes.channel = 'email' then {{ identity_resolution._unquoted('coalesce(standing.alias, spellings.alias)') }}
            else nodes.e164
        end as address,
        coalesce(nullif(standing.choice, 'undeliverable'), 'unknown') as consent,
        standing.chosen_at as consent_at,
        case when standing.choice <> 'undeliverable' then standing.source_name end as consent_source,
        coalesce(standing.is_undeliverable, false) as is_undeliverable,
        spellings.is_shared,
        spellings.node_last_seen_at as last_seen_at,
        spellings.is_person_erased
    from spellings
    inner join nodes on spellings.node_key = nodes.node_key
    left join {{ ref('identity_resolution', 'int_identity__standing_choices').render() }} as standing on spellings.node_key = standing.node_key
    where spellings.is_main
),

judged as (
    select
        *,
        consent = 'opted_in' and not is_undeliverable and not is_person_erased and coalesce(case
            when channel = 'phone' then {{ identity_resolution._matches('address', '[+](' ~ lengths | unique | join('|') ~ ')') }}
            else
                {{ identity_resolution._matches('address', '%s([.]%s)*@(%s[.])+%s' | format(word, word, label, ending)) }}
                {%- for form in [
                    domain,
                    identity_resolution._replace_matches(domain, '^([^.]+[.][^.]+)[.].*', '\\1.*'),
                    identity_resolution._replace_matches(domain, '^[^.]+', '*'),
                ] %}
                and {{ form }} not in (select relays.domain from {{ relays }} as relays)
                {%- endfor %}
        end, false) as is_usable
    from points
)

select
    *,
    is_usable and row_number() over (
        partition by person_key, channel
        order by is_usable desc, is_shared asc, last_seen_at desc nulls last, consent_at desc nulls last, alias_id asc
    ) = 1 as is_best
from judged
