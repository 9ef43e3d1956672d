-- The matches between the people that exact links gave, from both ends. Two accounts of one type still never join.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_matches)) }}
{%- set exact = identity_resolution._last_exact_pass(settings) %}

with matches as (
    select edges.* from {{ ref('identity_resolution', 'int_identity__edges').render() }} as edges
    where
        edges.refusal = 'match'
        {%- for key in ['key_a', 'key_b'] %}
        and {{ identity_resolution._is_not_in('edges.' ~ key, identity_resolution._unmatchable_nodes(), 'node_key') }}
        {%- endfor %}
),

holdings as (
    {{ identity_resolution._account_holdings(exact, settings) }}
)

{{ identity_resolution._pass_links('matches', exact, 'holdings', identity_resolution._all_account_bits(settings)) }}
