-- One row for each node that may join a person but never bridge two, with the other end of the one link that it may
-- use: the hubs, and each node that is linked to two accounts of one type.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work')) }}
{%- set hubs = ref('identity_resolution', 'int_identity__hubs').render() %}

with standing as {{ identity_resolution._inlined() }} (
    select * from {{ ref('identity_resolution', 'int_identity__edges').render() }}
    where refusal is null
),

with_two_accounts as (
    select standing.key_b as node_key
    from standing
    {%- if settings.has_merges %}
    left join {{ ref('identity_resolution', 'int_identity__merged_accounts').render() }} as accounts on standing.key_a = accounts.node_key
    {%- endif %}
    where
        standing.is_account_a
        and not standing.is_account_b
        and {{ identity_resolution._is_not_in('standing.key_b', hubs, 'node_key') }}
    group by standing.key_b, standing.strength_a
    having {{ 'count(distinct coalesce(accounts.root_key, standing.key_a))' if settings.has_merges else 'count(*)' }} > 1
),

their_links as (
    {%- for near, far in [('key_a', 'key_b'), ('key_b', 'key_a')] %}
    select
        {{ near }} as node_key,
        {{ far }} as first_key,
        link_order
    from standing
    where {{ identity_resolution._is_in(near, 'with_two_accounts', 'node_key') }}
    {{ 'union all' if loop.first }}
    {%- endfor %}
),

first_links as (
    {{ identity_resolution._first_rows('their_links', ['node_key'], ['link_order'], ['first_key']) }}
)

select
    node_key,
    first_key
from first_links

union all

select
    node_key,
    first_key
from {{ hubs }}
