-- One row for each two nodes that were seen together, with whether the link was used and, if not, why.
-- A run replaces the links of the work list.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('stored', cluster=['owner_key'])) }}
{%- set since = identity_resolution._stored_from_work(['owner_key']) %}
{%- set walks = identity_resolution._ref(identity_resolution._last_pass(settings)) %}
{%- set work_list = identity_resolution._ref('int_identity__work_list') %}
{%- set evidence = 'evidence.evidence' if settings.has_connectors else identity_resolution._null_text() %}
-- It is never ahead of {{ identity_resolution._ref('int_identity__aliases') }}, by which the next work list is made.

with
{%- if settings.has_matches %}
{{ identity_resolution._match_evidence(settings) }},
{% endif %}
-- Clusters only grow, and two that were kept apart stay so, so where the ends lie at last shows why a link was passed over.
judged as (
    select
        edges.*,
        case
            when edges.refusal <> 'match' then edges.refusal
            when used.link_order is not null then 'used'
            {%- if settings.has_matches %}
            when edges.score is not null and coalesce(unmatchable_a.node_key, unmatchable_b.node_key) is not null then 'shared_alias'
            {%- endif %}
            when usable.link_order is null and not edges.is_declared_merge and edges.score is null then 'crowded'
            when coalesce(walks_a.root_key, edges.key_a) = coalesce(walks_b.root_key, edges.key_b) then 'redundant'
            when (usable.is_connector_a or usable.is_connector_b) and not edges.is_override and {{ evidence }} is null then 'no_evidence'
            else 'different_accounts'
        end as outcome,
        {{ identity_resolution._as_text('coalesce(matches.evidence, ' ~ evidence ~ ')') if settings.has_matches else evidence }} as evidence,
        crowded_b.first_key <> edges.key_a as is_crowded_b
    from {{ identity_resolution._ref('int_identity__edges') }} as edges
    left join {{ walks }} as used on edges.link_order = used.link_order
    left join {{ identity_resolution._ref('int_identity__usable_links') }} as usable on edges.link_order = usable.link_order
    {%- if settings.has_connectors %}
    left join {{ identity_resolution._ref('int_identity__evidence') }} as evidence on edges.link_order = evidence.link_order
    {%- endif %}
    left join {{ walks }} as walks_a on edges.key_a = walks_a.node_key
    left join {{ walks }} as walks_b on edges.key_b = walks_b.node_key
    left join {{ identity_resolution._ref('int_identity__crowded') }} as crowded_b on edges.key_b = crowded_b.node_key
    {%- if settings.has_matches %}
    left join match_evidence as matches on edges.link_order = matches.link_order
    {%- for end in ['a', 'b'] %}
    left join {{ identity_resolution._unmatchable_nodes() }} as unmatchable_{{ end }} on edges.key_{{ end }} = unmatchable_{{ end }}.node_key
    {%- endfor %}
    {%- endif %}
)

select
    owner_key,
    key_a,
    key_b,
    outcome,
    case
        when outcome = 'crowded' then case when is_crowded_b then key_b else key_a end
        when outcome <> 'unlinked' then rejected_key
    end as cause_key,
    evidence,
    score,
    is_override,
    row_count,
    sources,
    first_seen_at,
    last_seen_at,
    false as _is_gone
from judged
{%- if since %}

union all

select node_key, {{ 'null, ' * 11 }}true
from {{ work_list }}
{%- endif %}
