-- One row for each connector that is linked to several cores, and each node that names one of those.
-- It has what is known of the cores, for int_identity__evidence to weigh. The *blind* rows are for identity__accuracy: the
-- contests that there would be without accounts, under keys of their own.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_connectors, settings='all' if settings.has_accuracy else 'rules')) }}
{%- set device = settings.device_strength %}
{%- set graphs = [('false', identity_resolution._link_ends(), ref('identity_resolution', 'int_identity__joined_ids').render())] %}
{%- if settings.has_accuracy %}
    {%- do graphs.append((
        'true', identity_resolution._link_ends('int_identity__blind_links'), ref('identity_resolution', 'int_identity__blind_cores').render()
    )) %}
{%- endif %}

with holders as (
    {%- for is_blind, ends, cores in graphs %}
    select
        {{ is_blind }} as is_blind,
        ends.node_key as connector_key,
        ends.strength as connector_strength,
        coalesce(cores.root_key, ends.other_key) as core_key,
        min(ends.link_order) as link_order
    from {{ ends }} as ends
    left join {{ cores }} as cores on ends.other_key = cores.node_key
    where
        ends.is_connector
        and not ends.is_other_connector
        and {{ identity_resolution._is_one_of('ends.strength', identity_resolution._strengths(settings, 'bridges', ['evidence'])) }}
    group by ends.node_key, ends.strength, coalesce(cores.root_key, ends.other_key)
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

counted as (
    select
        *,
        count(*) over (partition by is_blind, connector_key) as holder_count
    from holders
),

contested as (
    select * from counted
    where holder_count > 1
),

core_nodes as (
    {%- for is_blind, ends, cores in graphs %}
    select distinct
        {{ is_blind }} as is_blind,
        coalesce(cores.root_key, ends.node_key) as core_key,
        ends.node_key
    from {{ ends }} as ends
    left join {{ cores }} as cores on ends.node_key = cores.node_key
    where
        ends.strength < {{ device }}
        and not ends.is_connector
        and {{ identity_resolution._is_in('coalesce(cores.root_key, ends.node_key)', 'contested', 'core_key') }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

nodes as (
    select
        node_key,
        min(strength) as strength,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at
    from {{ ref('identity_resolution', 'int_identity__members').render() }}
    where is_usable and {{ identity_resolution._is_in('node_key', 'core_nodes') }}
    group by node_key
)

-- A crowded node may be somebody else's too, so its times and its mailbox say nothing.
select
    contested.is_blind,
    {%- for key in ['connector_key', 'core_key'] %}
    case when contested.is_blind then {{ identity_resolution._hash(["'blind'", 'contested.' ~ key]) }} else contested.{{ key }} end as {{ key }},
    {%- endfor %}
    contested.connector_strength >= {{ device }} as is_device,
    contested.link_order,
    nodes.node_key,
    nodes.strength,
    crowded.node_key is not null as is_crowded,
    case when crowded.node_key is null then nodes.first_seen_at end as first_seen_at,
    case when crowded.node_key is null then nodes.last_seen_at end as last_seen_at
from contested
inner join core_nodes on contested.core_key = core_nodes.core_key and contested.is_blind = core_nodes.is_blind
inner join nodes on core_nodes.node_key = nodes.node_key
left join {{ ref('identity_resolution', 'int_identity__crowded').render() }} as crowded on nodes.node_key = crowded.node_key
