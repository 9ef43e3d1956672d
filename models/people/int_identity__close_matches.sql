-- The cases of the review for matches just over the threshold, and for two people whose records nearly match:
-- they are just under it, or above it with too little besides a name, or in a chain that was cut.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('view', enabled=settings.has_matches and settings.has_review, settings='all')) }}
{%- set threshold = settings.match_threshold %}
{%- set with_score = " || cast(score as " ~ dbt.type_string() ~ ") || '; the threshold is " ~ threshold ~ ".'" %}
{%- if settings.has_records %}

with nodes as (
    select * from {{ ref('identity_resolution', 'int_identity__published_aliases').render() }}
    where is_main
),

-- A link could not join two holders of one type of account, and might join the wrong user of a shared alias.
near_pairs as (
    select
        a.merged_id,
        b.merged_id as other_merged_id,
        a.strength,
        a.alias,
        b.strength as other_strength,
        b.alias as other_alias,
        pairs.node_key,
        pairs.other_node_key,
        pairs.score,
        pairs.evidence
    from (
        {%- for near, far in [('a', 'b'), ('b', 'a')] %}
        select
            node_{{ near }} as node_key,
            node_{{ far }} as other_node_key,
            score,
            substring(
                {%- for field in ['first_name', 'last_name', 'birth_date', 'street', 'postcode', 'city'] + settings.further_fields %}
                case when {{ field }} = 'missing' then '' else ', {{ field[6:] if field in settings.further_fields else field }} ' || {{ field }} end
                {{- ' ||' if not loop.last }}
                {%- endfor %},
                3
            ) as evidence
        from {{ ref('identity_resolution', 'int_identity__comparisons').render() }}
        where not clearly_differ and is_one_generation and first_name not in ('lookalike', 'misspelt') and last_name <> 'different'
        {{ 'union all' if loop.first }}
        {%- endfor %}
    ) as pairs
    inner join nodes as a on pairs.node_key = a.node_key
    inner join nodes as b on pairs.other_node_key = b.node_key
    where
        a.merged_id < b.merged_id
        and not (a.canonical_strength = b.canonical_strength and a.canonical_strength < {{ settings.person_strength }})
        and not (a.is_contested or b.is_contested or a.is_crowded or b.is_crowded)
        and {{ identity_resolution._is_not_unlinked('a.node_key', 'b.node_key', settings) }}
),

nearest as (
    {{ identity_resolution._first_rows(
        'near_pairs', ['merged_id', 'other_merged_id'], ['score desc', 'strength', 'alias', 'other_strength', 'other_alias', 'evidence'],
        ['node_key', 'other_node_key', 'score', 'evidence'],
    ) }}
)
{%- endif %}

select
    {{ identity_resolution._case(
        reason="'weak_match'", doubt=15, detail="'Two people were joined by a match. It scores '" ~ with_score, evidence='evidence', score='score',
        side_key='key_a', other_side_key='key_b', action="'unlink'", alias_key='key_a', other_alias_key='key_b',
    ) }}
from {{ ref('identity_resolution', 'int_identity__links').render() }}
where outcome = 'used' and not is_override and score <= {{ threshold }} + {{ identity_resolution._match_margin() }}
{%- if settings.has_records %}

union all

select
    {{ identity_resolution._case(
        reason="'near_match'", doubt='case when score > %s then 45 else 35 end' | format(threshold),
        detail="'Two people were kept apart. Their closest records score '" ~ with_score, evidence='evidence', score='score',
        side_key='node_key', other_side_key='other_node_key', action="'link'", alias_key='node_key', other_alias_key='other_node_key',
    ) }}
from nearest
{%- endif %}
