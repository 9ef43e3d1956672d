-- One row for each *hub*: a node, such as a kiosk, that is linked to too many stronger ones of a type. It may use only its first link.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work')) }}
{%- set rejected = ref('identity_resolution', 'int_identity__rejected_nodes').render() %}

with pairs as (
    {{ identity_resolution._busy_pairs(ref('identity_resolution', 'int_identity__members').render(), 'not counted.is_account', settings.crowded_above, settings) }}
),

standing as (
    select pairs.* from pairs
    where
        (pairs.other_strength < pairs.strength or pairs.is_override)
        and {{ identity_resolution._is_not_in('pairs.node_key', rejected, 'node_key') }}
        and {{ identity_resolution._is_not_in('pairs.other_key', rejected, 'node_key') }}
),

links as (
    select
        node_key,
        other_key,
        is_other_account,
        least(strength, other_strength) as strength_a,
        greatest(strength, other_strength) as strength_b,
        min(case when is_override then 0 else 1 end) as link_rank,
        coalesce(min(first_seen_at), {{ identity_resolution._end_of_time() }}) as link_time,
        min(other_value) as other_value,
        case when other_strength < strength then count(*) over (partition by node_key, other_strength) else 0 end as links_of_type
    from standing
    group by node_key, strength, other_key, other_strength, is_other_account
),

counted as (
    select
        *,
        max(links_of_type) over (partition by node_key) as most_links,
        count(case when is_other_account then 1 end) over (partition by node_key) as account_count
    from links
),

hub_links as (
    select * from counted
    where most_links > {{ settings.crowded_above }}
),

first_links as (
    {{ identity_resolution._first_rows(
        'hub_links', ['node_key'], ['link_rank', 'strength_a', 'strength_b', 'link_time', 'other_value'], ['other_key', 'account_count']
    ) }}
)

select
    node_key,
    other_key as first_key,
    account_count
from first_links
