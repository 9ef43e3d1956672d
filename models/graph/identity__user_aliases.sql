-- One row for each alias, with the person that it belongs to.
{%- set settings = identity_resolution._settings() %}
{{ config(
    enabled=settings.is_on,
    meta={'identity_update': 'people', 'identity_unique': '_alias_key'},
    **identity_resolution._layout(['alias_id'])
) }}
{%- set in_canonical_order %}
            partition by person_key
            order by {{ 'erased, ' if settings.has_overrides }}strength, coalesce(first_seen_at, {{ identity_resolution._end_of_time() }}), alias
            rows between unbounded preceding and current row
{%- endset %}

with clustered as (
    {{ identity_resolution._clustered_aliases(settings) }}
),

named as (
    select
        *,
        first_value(strength) over ({{ in_canonical_order }}) as canonical_strength,
        first_value(alias) over ({{ in_canonical_order }}) as canonical_alias
        {%- if settings.has_overrides %},
        -- A person is erased with the last of their own aliases of the strongest type.
        mod(coalesce(min(case when erased = 1 or not is_shared then 2 * strength + erased end) over (partition by person_key), 0), 2) = 1
            as is_person_erased
        {%- endif %}
    from clustered
),

published as (
    select
        alias_key,
        strength,
        alias,
        is_shared,
        account_count,
        first_seen_at,
        last_seen_at,
        set_count,
        {{ identity_resolution._alias_id('strength', 'alias', settings) }} as alias_id,
        {%- if settings.has_overrides %}
        -- What is left of an erased person stands alone.
        case when not is_person_erased then person_key end as person_key,
        case when is_person_erased then strength else canonical_strength end as canonical_strength,
        case when is_person_erased then alias else canonical_alias end as canonical_alias
    from named
    where erased = 0
        {%- else %}
        person_key,
        canonical_strength,
        canonical_alias
    from named
        {%- endif %}
    {{ identity_resolution._fence() }}
)

select
    alias_id,
    {{ identity_resolution._type_name('strength', settings) }} as alias_type,
    alias,
    case
        when canonical_strength = strength and canonical_alias = alias then alias_id
        else {{ identity_resolution._alias_id('canonical_strength', 'canonical_alias', settings) }}
    end as merged_id,
    canonical_alias,
    {{ identity_resolution._type_name('canonical_strength', settings) }} as canonical_alias_type,
    canonical_strength < {{ settings.device_strength }} as is_identified,
    is_shared,
    account_count,
    first_seen_at,
    last_seen_at,
    alias_key as _alias_key,
    person_key as _person_key,
    set_count as _set_count
from published
