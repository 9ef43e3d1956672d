-- One row for each two aliases that were seen together, with whether the link was used and, if not, why.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}
{%- if identity_resolution._renders([
    'int_identity__sets', 'int_identity__override_links', 'int_identity__edges', 'int_identity__too_common',
    'int_identity__crowded', 'int_identity__walks',
]) %}
{%- set walks = identity_resolution._ref('int_identity__walks') %}

with provenance as (
    select
        key_a,
        key_b,
        alias_a,
        alias_b,
        cast(sum(row_count) as {{ dbt.type_bigint() }}) as row_count,
        nullif({{ identity_resolution._source_names(settings) }}, '') as sources,
        max(last_seen_at) as last_seen_at
    from {{ identity_resolution._pairs(settings) }} as pairs
    {%- if settings.has_overrides %}
    where coalesce(status_a, '') <> 'erased' and coalesce(status_b, '') <> 'erased'
    {%- endif %}
    group by key_a, key_b, alias_a, alias_b
),

-- People only grow, and two with accounts never merge, so where the ends lie at last shows why a link was passed over.
judged as (
    select
        edges.*,
        case
            when edges.is_unlinked then 'unlinked'
            when common_a.alias_key is not null or common_b.alias_key is not null then 'too_common'
            when used.link_order is not null then 'used'
            when not edges.is_override and (
                crowded_a.first_link_order <> edges.link_order or crowded_b.first_link_order <> edges.link_order
            ) then 'crowded'
            when coalesce(walks_a.root_key, edges.key_a) = coalesce(walks_b.root_key, edges.key_b) then 'redundant'
            else 'different_accounts'
        end as outcome,
        common_a.alias_key is not null as is_common_a,
        crowded_b.first_link_order <> edges.link_order as is_crowded_b
    from {{ identity_resolution._ref('int_identity__edges') }} as edges
    left join {{ walks }} as used on edges.link_order = used.link_order
    {%- for side in ['a', 'b'] %}
    left join {{ walks }} as walks_{{ side }} on edges.key_{{ side }} = walks_{{ side }}.alias_key
    left join {{ identity_resolution._ref('int_identity__too_common') }} as common_{{ side }}
        on edges.key_{{ side }} = common_{{ side }}.alias_key
    left join {{ identity_resolution._ref('int_identity__crowded') }} as crowded_{{ side }}
        on edges.key_{{ side }} = crowded_{{ side }}.alias_key
    {%- endfor %}
),

named as (
    select
        judged.*,
        provenance.alias_a,
        provenance.alias_b,
        provenance.row_count,
        provenance.sources,
        provenance.last_seen_at,
        {{ identity_resolution._alias_id('judged.strength_a', 'provenance.alias_a', settings) }} as alias_id_a,
        {{ identity_resolution._alias_id('judged.strength_b', 'provenance.alias_b', settings) }} as alias_id_b
    from judged
    inner join provenance on judged.key_a = provenance.key_a and judged.key_b = provenance.key_b
)

select
    alias_id_a as alias_id,
    {{ identity_resolution._type_name('strength_a', settings) }} as alias_type,
    alias_a as alias,  -- noqa: references.keywords
    alias_id_b as other_alias_id,
    {{ identity_resolution._type_name('strength_b', settings) }} as other_alias_type,
    alias_b as other_alias,
    outcome = 'used' as is_used,
    outcome,
    case outcome
        when 'too_common' then case when is_common_a then alias_id_a else alias_id_b end
        when 'crowded' then case when is_crowded_b then alias_id_b else alias_id_a end
    end as cause_alias_id,
    is_override,
    row_count,
    sources,
    first_seen_at,
    last_seen_at,
    key_a as _alias_key,
    key_b as _other_alias_key,
    link_order as _link_order
from named
{%- endif %}
