-- One row for each two nodes that match, with their best pair of records. In a chain that would join two people who
-- clearly differ, only records with the very same first name and birth date match, since those can lead nowhere else.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_matches)) }}
{%- set likely_pairs = ref('identity_resolution', 'int_identity__likely_pairs').render() %}
{%- set columns = ['score', 'source_name', 'other_source_name', 'comparison_key'] %}

with
{%- if settings.has_records %}
{%- set chains = ref('identity_resolution', 'int_identity__chained_records').render() %}
chained as (
    select
        records.record_key,
        records.node_key,
        coalesce(chains.root_key, records.node_key) as chain_key,
        {{ identity_resolution._joined(['records.first_name', 'records.birth_date', 'records.generation', 'records.title']) }} as likeness,
        records.first_word,
        records.last_name
    from {{ ref('identity_resolution', 'int_identity__weights').render() }} as records
    left join {{ chains }} as chains on records.node_key = chains.node_key
    where chains.node_key is not null or {{ identity_resolution._is_in('records.node_key', chains, 'root_key') }}
),

examples as (
    select
        chain_key,
        min(record_key) as record_key,
        count(*) over (partition by chain_key) as example_count
    from chained
    group by chain_key, likeness, first_word, last_name
),

example_pairs as (
    select
        a.chain_key,
        a.example_count,
        a.record_key as record_a,
        b.record_key as record_b
    from examples as a
    inner join examples as b on a.chain_key = b.chain_key and a.record_key < b.record_key
    where a.example_count <= 100 and b.example_count <= 100
),

{{ identity_resolution._compared('example_pairs', ['first_name', 'last_name', 'birth_date']) }},

noise as (
    select {{ identity_resolution._any('has_wrong_fields') }} as has_wrong_fields from {{ likely_pairs }}
),

with_noise as (
    select
        compared.*,
        noise.has_wrong_fields
    from compared
    cross join noise
),

mixed_chains as (
    select chain_key from with_noise
    where case
        when has_wrong_fields
            then {{ identity_resolution._are_marked_apart() }} or (first_name = 'different' and last_name = 'different' and birth_date = 'different')
        -- These may pass in a pair, but not by way of a third record.
        when example_count > 2 and (first_name = 'lookalike' or {{ identity_resolution._years_apart() }} >= 13) then true
        else {{ identity_resolution._clearly_differ() }}
    end
    union all
    select chain_key from examples
    where example_count > 100
),

-- A node whose own records vary would be a chain by itself, so it has no likeness.
mixed_nodes as (
    select
        node_key,
        case when count(distinct likeness) = 1 then min(likeness) end as likeness
    from chained
    where {{ identity_resolution._is_in('chain_key', 'mixed_chains') }}
    group by node_key
),
{%- endif %}

safe_pairs as (
    select pairs.* from {{ likely_pairs }} as pairs
    {%- if settings.has_records %}
    left join mixed_nodes as low on pairs.low_key = low.node_key
    left join mixed_nodes as high on pairs.high_key = high.node_key
    where
        (low.node_key is null and high.node_key is null)
        or low.likeness = high.likeness
        -- Wrong fields alone can make a chain look mixed, so there it loses only its weak matches.
        or (pairs.has_wrong_fields and pairs.score > {{ settings.match_threshold + 4 }})
    {%- endif %}
)

{{ identity_resolution._first_rows('safe_pairs', ['low_key', 'high_key'], ['score desc'] + columns[1:], columns) }}
