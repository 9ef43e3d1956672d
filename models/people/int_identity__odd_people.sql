-- One case of the review for each person with first names that disagree, and for each with many emails. Its sides are those
-- of their weakest link or, where that is not to blame, two aliases that are theirs alone.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_review, settings='all')) }}
{%- set is_email = identity_resolution._is_email('strength', settings) %}
{%- set has_names = 'first_name' in settings.traits %}
{%- set no_text = identity_resolution._null_text() %}
{%- set of_link = ['doubt', 'evidence', 'side_key', 'other_side_key', 'via_key', 'action', 'alias_key', 'other_alias_key'] %}

with nodes as {{ identity_resolution._inlined() }} (
    select * from {{ ref('identity_resolution', 'int_identity__aliases').render() }}
    where is_main and not is_erased and rejection is null
),

weak_links as (
    select
        weak.*,  -- noqa: ambiguous.column_count
        via.merged_id,
        via.strength,
        via.alias,
        far.alias_id as far_id
    from {{ ref('identity_resolution', 'int_identity__weak_links').render() }} as weak
    inner join nodes as via on weak.via_key = via.node_key
    inner join nodes as far on weak.other_side_key = far.node_key
),

weakest_links as (
    {{ identity_resolution._first_rows('weak_links', ['merged_id'], ['doubt desc', 'strength', 'alias', 'far_id'], of_link) }}
),

odd as (
    select
        merged_id,
        cast('many_emails' as {{ dbt.type_string() }}) as reason,
        count(*) as extent,
        {{ no_text }} as first_names
    from nodes
    where {{ is_email }}
    group by merged_id
    having count(*) > 3
    {%- if has_names %}
    union all
    select
        merged_id,
        'names_disagree' as reason,
        count(distinct letter) as extent,
        substring(min(letter || first_name), 2) || ', ' || substring(max(letter || first_name), 2) as first_names
    from {{ ref('identity_resolution', 'int_identity__first_names').render() }}
    group by merged_id
    having count(distinct letter) > 1
    {%- endif %}
),
{%- if has_names %}

letters as (
    select
        node_key,
        min(letter) as least_letter,
        max(letter) as last_letter
    from {{ ref('identity_resolution', 'int_identity__first_names').render() }}
    group by node_key
),
{%- endif %}

-- A *common* node is on the rows of several names, as a household's email is.
own as (
    select
        odd.merged_id,
        odd.reason,
        nodes.node_key,
        nodes.strength,
        nodes.alias,
        not nodes.is_contested and not nodes.is_crowded as can_be_side,
        {{ 'case when letters.least_letter = letters.last_letter then letters.least_letter end' if has_names else no_text }} as letter,
        {{ 'coalesce(letters.least_letter <> letters.last_letter, false)' if has_names else 'false' }} as is_common,
        case when odd.reason = 'many_emails' and {{ is_email }} then coalesce(nodes.first_seen_at, {{ identity_resolution._end_of_time() }}) end as email_since
    from odd
    inner join nodes on odd.merged_id = nodes.merged_id and not nodes.is_device
    {%- if has_names %}
    left join letters on nodes.node_key = letters.node_key and odd.reason = 'names_disagree'
    {%- endif %}
),

common as (
    {{ identity_resolution._first_rows(
        '(select * from own where is_common and not %s) as strong'
            | format(identity_resolution._is_one_of('strength', identity_resolution._weak_strengths(settings))),
        ['merged_id', 'reason'], ['strength', 'alias'], ['node_key', 'strength'],
    ) }}
),

with_first_side as (
    select
        *,
        {%- for name in ['node_key', 'letter'] %}
        first_value({{ name }}) over (
            partition by merged_id, reason order by case when letter is null then 1 else 0 end, strength, alias
            rows between unbounded preceding and current row
        ) as side_{{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from own
    where can_be_side
),

-- The other side has another name, or is the newest email.
sides as (
    {{ identity_resolution._first_rows(
        '(select * from with_first_side where node_key <> side_node_key) as others', ['merged_id', 'reason'],
        [
            'case when letter <> side_letter then 0 when is_common then 1 else 2 end',
            'coalesce(email_since, ' ~ identity_resolution._start_of_time() ~ ') desc', 'strength', 'alias',
        ],
        ['side_node_key', 'node_key'],
    ) }}
),
{%- if settings.has_overrides %}

vouched as (
    select distinct merged_id from nodes
    where {{ identity_resolution._is_in('node_key', identity_resolution._vouched_nodes()) }}
),
{%- endif %}

judged as (
    select
        odd.merged_id,
        odd.reason,
        odd.extent,
        odd.first_names,
        common.node_key as common_key,
        common.strength >= {{ settings.person_strength }} as can_block,
        {%- for name in of_link %}
        weakest_links.{{ name }},
        {%- endfor %}
        {{ 'vouched.merged_id is not null' if settings.has_overrides else 'false' }} as is_vouched,
        sides.side_node_key as own_key,
        sides.node_key as other_own_key
    from odd
    left join common on odd.merged_id = common.merged_id and odd.reason = common.reason
    left join weakest_links on odd.merged_id = weakest_links.merged_id and common.merged_id is null
    left join sides on odd.merged_id = sides.merged_id and odd.reason = sides.reason
    {%- if settings.has_overrides %}
    left join vouched on odd.merged_id = vouched.merged_id
    {%- endif %}
)
{%- set extent = 'cast(extent as ' ~ dbt.type_string() ~ ')' %}

select
    {{ identity_resolution._case(
        reason='reason',
        doubt="case when reason = 'many_emails' then least(10 * extent, 80) when doubt > 5 then 90 else 25 end",
        detail="case when reason = 'many_emails' then 'The person has ' || " ~ extent ~ " || ' emails.'"
            ~ " else 'The person has first names with ' || " ~ extent ~ " || ' different initials.' end",
        evidence='evidence', first_names='first_names',
        side_key='coalesce(side_key, own_key)', other_side_key='coalesce(other_side_key, other_own_key)',
        via_key='coalesce(via_key, case when common_key not in (own_key, other_own_key) then common_key end)',
        action="case when can_block then 'block' else action end", alias_key='case when can_block then common_key else alias_key end',
        other_alias_key='other_alias_key',
    ) }}
from judged
-- With one alias, nothing was merged. A `same` inside a person answers for them, but for no weak link that is left.
where side_key is not null or (own_key is not null and not is_vouched)
