-- One row for each alias, with the person that it belongs to.
{%- set settings = identity_resolution._settings() %}
{%- set override_links = {'int_identity__override_links': ['action', 'alias_key_1', 'alias_key_2']} if settings.has_overrides else {} %}
{{ config(
    enabled=settings.is_on,
    meta={
        'identity_update': 'people',
        'identity_follows': identity_resolution._followed('int_identity__sets', settings.sources),
        'identity_rebuilt_by': dict({'int_identity__too_common': ['alias_key']}, **override_links),
        'identity_unique': '_alias_key',
        'identity_has_shards': true,
    },
    **identity_resolution._layout(['alias_id'])
) }}
{%- if identity_resolution._renders([
    'int_identity__sets', 'int_identity__override_links', 'int_identity__edges', 'int_identity__too_common',
    'int_identity__accounts', 'int_identity__walks', 'int_identity__sightings',
]) %}
{%- set members %}
        select * from {{ identity_resolution._members(settings, usable_only=true) }} as members
        where true {{ identity_resolution._wanted_marker() }}
{%- endset %}
{%- set in_canonical_order %}
            partition by person_key
            order by {{ 'erased, ' if settings.has_overrides }}strength, coalesce(first_seen_at, {{ identity_resolution._end_of_time() }}), alias
            rows between unbounded preceding and current row
{%- endset %}

with aliases as (
    {%- for shard in identity_resolution._shards(members, ['alias_key', 'strength', 'alias']) %}
    select
        alias_key,
        strength,
        alias,
        {{ identity_resolution._alias_id('strength', 'alias', settings) }} as alias_id,
        {%- if settings.has_overrides %}
        max(case when status = 'erased' then 1 else 0 end) as erased,
        {%- endif %}
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at
    from {{ shard }} as members
    group by alias_key, strength, alias
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

account_counts as (
    {{ identity_resolution._account_counts(settings) }}
),

shared as (
    select distinct alias_key from {{ identity_resolution._ref('int_identity__sightings') }}
),

clustered as (
    select
        aliases.*,
        coalesce(walks.root_key, aliases.alias_key) as person_key,
        shared.alias_key is not null as is_shared,
        coalesce(accounts.account_count, 0) as account_count
    from aliases
    left join {{ identity_resolution._ref('int_identity__walks') }} as walks on aliases.alias_key = walks.alias_key
    left join shared on aliases.alias_key = shared.alias_key
    left join {{ identity_resolution._keyed('account_counts', 'alias_key') }} as accounts on aliases.alias_key = accounts.alias_key
    where {{ identity_resolution._is_not_too_common('aliases.alias_key') }}
),

named as (
    select
        *
        {%- for name in ['strength', 'alias', 'alias_id'] %},
        first_value({{ name }}) over ({{ in_canonical_order }}) as canonical_{{ name }}
        {%- endfor %}
        {%- if settings.has_overrides %},
        -- A person is erased with the last of their own aliases of the strongest type.
        mod(coalesce(min(case when erased = 1 or not is_shared then 2 * strength + erased end) over (partition by person_key), 0), 2) = 1
            as is_person_erased
        {%- endif %}
    from clustered
),

published as (
    {%- if settings.has_overrides %}
    -- What is left of an erased person stands alone.
    select
        alias_key,
        strength,
        alias,
        alias_id,
        is_shared,
        account_count,
        first_seen_at,
        last_seen_at,
        case when not is_person_erased then person_key end as person_key
        {%- for name in ['strength', 'alias', 'alias_id'] %},
        case when is_person_erased then {{ name }} else canonical_{{ name }} end as canonical_{{ name }}
        {%- endfor %}
    from named
    where erased = 0
    {%- else %}
    select * from named
    {%- endif %}
)

select
    alias_id,
    {{ identity_resolution._type_name('strength', settings) }} as alias_type,
    alias,
    canonical_alias_id as merged_id,
    canonical_alias,
    {{ identity_resolution._type_name('canonical_strength', settings) }} as canonical_alias_type,
    canonical_strength < {{ settings.device_strength }} as is_identified,
    is_shared,
    account_count,
    first_seen_at,
    last_seen_at,
    alias_key as _alias_key,
    person_key as _person_key
from published
{%- endif %}
