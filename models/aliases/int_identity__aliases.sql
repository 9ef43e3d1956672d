-- One row for each alias, in each spelling, with its person. It has the rejected and the erased ones too, which
-- identity__user_aliases leaves out. A run replaces the aliases of the work list.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('stored', cluster=['alias_key'])) }}
{%- set since = identity_resolution._stored_from_work(['alias_key'], keeps_gone=true, check=identity_resolution._check_aliases) %}
{%- set walks = identity_resolution._ref(identity_resolution._last_pass(settings)) %}
{%- set batch = identity_resolution._this_batch() %}
{%- set edges = identity_resolution._ref('int_identity__edges') %}
{%- set work_list = identity_resolution._ref('int_identity__work_list') %}
{%- set by_person = 'over (partition by root_key order by erased, strength, seen_order, alias, alias_key'
    ~ ' rows between unbounded preceding and unbounded following)' %}
{%- set alias_type = identity_resolution._type_name('spellings.strength', settings) %}

with members as {{ identity_resolution._inlined() }} (
    select
        *,
        is_usable and not _is_gone as is_live,
        case when is_usable and not _is_gone and erased_by is null then alias end as known_alias
    from {{ identity_resolution._ref('int_identity__members') }}
    where {{ identity_resolution._is_in('node_key', work_list) if since else 'is_usable and not _is_gone' }}
),

spellings as (
    select
        alias_key,
        min(node_key) as node_key,
        min(case when is_live then strength end) as strength,
        coalesce(min(known_alias), min(case when is_live and erased_by is not null then alias end)) as alias,
        min(case when erased_by is null and is_live then spelling end) as spelling,
        case when count(known_alias) = 0 then 1 else 0 end as erased,
        min(case when is_live then first_seen_at end) as first_seen_at,
        max(case when is_live then last_seen_at end) as last_seen_at,
        coalesce(min(known_alias) <> max(known_alias), false) or min(node_key) <> max(node_key) as collides
    from members
    group by alias_key
),

-- A node that is linked to a stronger one of somebody else may be shared. Few are.
contested as (
    select distinct edges.key_b as node_key
    from {{ edges }} as edges
    left join {{ walks }} as walks_a on edges.key_a = walks_a.node_key
    left join {{ walks }} as walks_b on edges.key_b = walks_b.node_key
    where
        edges.refusal is null
        and edges.strength_a < edges.strength_b
        and {{ identity_resolution._is_not_in('edges.link_order', walks, 'link_order') }}
        and coalesce(walks_a.root_key, edges.key_a) <> coalesce(walks_b.root_key, edges.key_b)
),

account_counts as (
    {{ identity_resolution._account_counts(settings) }}
),

clustered as (
    select
        spellings.*,
        case when spellings.erased = 0 then {{ identity_resolution._alias_id(alias_type, 'spellings.alias') }} end as alias_id,
        coalesce(spellings.first_seen_at, {{ identity_resolution._end_of_time() }}) as seen_order,
        coalesce(walks.root_key, spellings.node_key) as root_key,
        rejected.rejection,
        hubs.first_key,
        crowded.node_key is not null as is_crowded,
        contested.node_key is not null or hubs.first_key is not null as is_contested,
        coalesce(case when hubs.first_key is not null then hubs.account_count end, account_counts.account_count, 0) as account_count
    from spellings
    left join {{ walks }} as walks on spellings.node_key = walks.node_key
    left join {{ identity_resolution._ref('int_identity__rejected_nodes') }} as rejected on spellings.node_key = rejected.node_key
    left join {{ identity_resolution._ref('int_identity__hubs') }} as hubs on spellings.node_key = hubs.node_key
    left join {{ identity_resolution._ref('int_identity__crowded') }} as crowded on spellings.node_key = crowded.node_key
    left join contested on spellings.node_key = contested.node_key
    left join account_counts on spellings.node_key = account_counts.node_key
    where spellings.strength is not null
),

-- A node goes by its first spelling. Most have only the plain one, whose key is the node's.
several as (
    select
        node_key,
        alias_key,
        alias,
        case when erased_by is null then {{ identity_resolution._alias_id(identity_resolution._type_name('strength', settings), 'alias') }} end as alias_id,
        case when erased_by is null then 0 else 1 end as erased,
        coalesce(first_seen_at, {{ identity_resolution._end_of_time() }}) as seen_order
    from members
    where is_live and node_key in (
        select other.node_key from members as other
        where other.is_live and other.alias_key <> other.node_key
    )
),

respelled as (
    {{ identity_resolution._first_rows('several', ['node_key'], ['erased', 'seen_order', 'alias', 'alias_key'], ['alias_key', 'alias', 'alias_id']) }}
),

named as (
    select
        *,
        {%- for name in ['alias_key', 'strength', 'alias', 'alias_id'] %}
        first_value({{ name }}) {{ by_person }} as canonical_{{ name }},
        {%- endfor %}
        {%- for name in ['alias_key', 'alias_id'] if settings.id_policy == 'oldest' %}
        first_value({{ name }}) {{ identity_resolution._by_age(settings) }} as oldest_{{ name }},
        {%- endfor %}
        min(strength) {{ by_person }} < {{ settings.device_strength }} as has_identity,
        -- A person is erased with the last of their own aliases of the strongest type.
        mod(coalesce(min(case when erased = 1 or not is_contested then 2 * strength + erased end) {{ by_person }}, 0), 2) = 1 as is_person_erased
    from clustered
),

-- What is left of an erased person stands alone.
published as (
    select
        named.*,
        coalesce(parts.root_key, named.root_key) as part_key,
        coalesce(respelled.alias_key, named.alias_key) = named.alias_key as is_main,
        coalesce(respelled.alias_id, named.alias_id) as main_alias_id,
        {%- for name in ['alias_key', 'alias', 'alias_id'] %}
        {%- set chosen = 'oldest' if settings.id_policy == 'oldest' and name != 'alias' else 'canonical' %}
        case when named.is_person_erased then coalesce(respelled.{{ name }}, named.{{ name }}) else named.{{ chosen }}_{{ name }} end as person_{{ name }},
        {%- endfor %}
        case when named.is_person_erased then named.strength else named.canonical_strength end as person_strength
    from named
    left join respelled on named.node_key = respelled.node_key
    left join {{ identity_resolution._ref('int_identity__parts') }} as parts on named.root_key = parts.node_key
),

answered as (
    select
        *,
        {{ identity_resolution._hash([
            'canonical_alias_key', 'person_alias_key', 'main_alias_id', 'rejection', 'is_crowded', 'is_contested', 'has_identity', 'is_person_erased',
        ]) }} as answer_key
    from published
)

select
    answered.alias_key,
    answered.node_key,
    answered.part_key,
    answered.canonical_alias_key as cluster_key,
    answered.person_alias_key as person_key,
    answered.first_key,
    answered.answer_key,
    {{ identity_resolution._big('coalesce(last_run.changed_batch, ' ~ batch ~ ')' if since else batch) }} as changed_batch,
    answered.strength,
    answered.alias,
    answered.alias_id,
    answered.main_alias_id,
    case
        when answered.spelling is null then answered.alias_id
        else {{ identity_resolution._alias_id(identity_resolution._type_name('answered.strength', settings), 'answered.spelling') }}
    end as node_id,
    answered.person_alias_id as merged_id,
    answered.person_alias as canonical_alias,
    answered.person_strength as canonical_strength,
    answered.rejection,
    answered.erased = 1 as is_erased,
    answered.is_person_erased,
    answered.has_identity,
    answered.is_main,
    answered.is_crowded,
    answered.is_contested,
    answered.collides,
    {{ identity_resolution._big('answered.account_count') }} as account_count,
    answered.first_seen_at,
    answered.last_seen_at,
    false as _is_gone
from answered
{%- if since %}
left join (select * from {{ this }} where {{ identity_resolution._is_in('node_key', work_list) }}) as last_run
    on answered.alias_key = last_run.alias_key and answered.answer_key = last_run.answer_key

union all

select alias_key, node_key, null, null, null, null, null, {{ batch }}, {{ 'null, ' * 19 }}true
from spellings
where strength is null
{%- endif %}
