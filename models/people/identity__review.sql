-- One row for each *case*: two sides that were merged, or left apart, and that no verdict has settled.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('view', enabled=settings.has_review, settings='all')) }}
{%- set has_names = 'first_name' in settings.traits %}
{%- set no_text = identity_resolution._null_text() %}

with nodes as {{ identity_resolution._inlined() }} (
    select * from {{ ref('identity_resolution', 'int_identity__aliases').render() }}
    where is_main and not is_erased and rejection is null
),

-- Each account on an email is paired with the first of its type, which the email went to.
accounts_on_emails as (
    select
        emails.node_key as email_key,
        accounts.node_key,
        accounts.strength,
        accounts.merged_id,
        count(*) over (partition by emails.node_key, accounts.strength) as account_count,
        {%- for name in ['node_key', 'merged_id'] %}
        first_value(accounts.{{ name }}) over (
            partition by emails.node_key, accounts.strength
            order by coalesce(links.first_seen_at, {{ identity_resolution._end_of_time() }}), accounts.alias
            rows between unbounded preceding and current row
        ) as first_{{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ref('identity_resolution', 'int_identity__links').render() }} as links
    inner join nodes as accounts on links.key_a = accounts.node_key
    inner join nodes as emails on links.key_b = emails.node_key
    where
        links.outcome in ('used', 'redundant', 'crowded', 'different_accounts')
        and not links.is_override
        and links.score is null
        and accounts.strength < {{ settings.person_strength }}
        and {{ identity_resolution._is_email('emails.strength', settings) }}
),

doubts as (
    select
        {{ identity_resolution._case(
            reason="'shared_email'", doubt='case when account_count = 2 then 30 else 10 end',
            detail="'Two accounts of type ' || " ~ identity_resolution._type_name('strength', settings) ~ " || ' share an email, and were kept apart.'",
            side_key='first_node_key', other_side_key='node_key', via_key='email_key', action="'link'", alias_key='first_node_key', other_alias_key='node_key',
        ) }}
    from accounts_on_emails
    where merged_id <> first_merged_id
    {%- for name in ['weak_links', 'odd_people'] + ['close_matches'] * settings.has_matches %}
    union all
    select * from {{ ref('identity_resolution', 'int_identity__' ~ name).render() }}
    {%- endfor %}
),
{%- if has_names %}

side_names as (
    select
        node_key,
        min(first_name) as first_name
    from {{ ref('identity_resolution', 'int_identity__first_names').render() }}
    group by node_key
    having min(letter) = max(letter)
),
{%- endif %}
{%- if settings.has_overrides %}

verdicts as (
    select
        {%- for extreme, end in [('least', 'low'), ('greatest', 'high')] %}
        case
            when low.person_key = high.person_key then overrides.{{ end }}_key
            else {{ extreme }}(low.person_key, high.person_key)
        end as {{ end }}_key{{ ',' if loop.first }}
        {%- endfor %}
    from {{ ref('identity_resolution', 'int_identity__override_links').render() }} as overrides
    inner join nodes as low on overrides.low_key = low.node_key
    inner join nodes as high on overrides.high_key = high.node_key
    where overrides.action in ('same', 'different')
),
{%- endif %}

-- A merge is known by its two sides, and a pair left apart by its two people.
described as (
    select
        {%- for extreme, end in [('least', 'low'), ('greatest', 'high')] %}
        case
            when side.person_key = other_side.person_key then {{ extreme }}(doubts.side_key, doubts.other_side_key)
            else {{ extreme }}(side.person_key, other_side.person_key)
        end as {{ end }}_key,
        {%- endfor %}
        {{ identity_resolution._tenant('side.') }}
        doubts.reason,
        doubts.doubt,
        side.merged_id,
        nullif(other_side.merged_id, side.merged_id) as other_merged_id,
        doubts.detail,
        {%- for name in ['side', 'other_side', 'via'] %}
        {{ identity_resolution._type_name(name ~ '.strength', settings) }} as {{ name }}_type,
        {{ name }}.alias as {{ name }}_alias,
        {{ name }}.alias_id as {{ name }}_id,
        {%- endfor %}
        {%- for name in ['side', 'other_side'] %}
        {{ name ~ '_names.first_name' if has_names else no_text }} as {{ name }}_name,
        {%- endfor %}
        doubts.first_names,
        doubts.evidence,
        doubts.score,
        doubts.action,
        {%- for name in ['alias', 'other_alias'] %}
        {{ identity_resolution._type_name(name ~ '_node.strength', settings) }} as {{ name }}_type,
        {{ name }}_node.alias as {{ name }}{{ ',' if loop.first }}
        {%- endfor %}
    from doubts
    inner join nodes as side on doubts.side_key = side.node_key
    inner join nodes as other_side on doubts.other_side_key = other_side.node_key
    left join nodes as via on doubts.via_key = via.node_key
    left join nodes as alias_node on doubts.alias_key = alias_node.node_key
    left join nodes as other_alias_node on doubts.other_alias_key = other_alias_node.node_key
    {%- if has_names %}
    left join side_names on doubts.side_key = side_names.node_key
    left join side_names as other_side_names on doubts.other_side_key = other_side_names.node_key
    {%- endif %}
),

placed as (
    select
        *,
        row_number() over (partition by low_key, high_key order by doubt desc, reason asc, side_id asc, other_side_id asc, coalesce(via_id, '') asc) as place
    from described
)

select
    {{ identity_resolution._tenant('placed.') }}
    placed.reason,
    placed.doubt,
    placed.merged_id,
    placed.other_merged_id,
    placed.detail,
    {%- for name in ['side', 'other_side', 'via'] %}
    placed.{{ name }}_type,
    placed.{{ name }}_alias,
    placed.{{ name }}_id,
    {%- endfor %}
    placed.side_name,
    placed.other_side_name,
    placed.first_names,
    placed.evidence,
    placed.score,
    placed.action,
    placed.alias_type,
    placed.alias,
    placed.other_alias_type,
    placed.other_alias
from placed
{%- if settings.has_overrides %}
left join verdicts on placed.low_key = verdicts.low_key and placed.high_key = verdicts.high_key
{%- endif %}
where placed.place = 1 {{- ' and verdicts.low_key is null' if settings.has_overrides }}
