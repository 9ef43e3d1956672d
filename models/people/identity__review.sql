-- One row for each merge or non-merge that somebody should look at, with the override that would reverse it.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('view', enabled=settings.review | string | lower == 'true', settings='all')) }}
{%- set emails = identity_resolution._strengths(settings, 'normalize', ['email']) %}
{%- set weak = (identity_resolution._strengths(settings, 'normalize', ['phone']) + identity_resolution._strengths(settings, 'kind', ['device'])
    + identity_resolution._strengths(settings, 'bridges', ['evidence'])) | select('ge', settings.person_strength) | unique | list %}
{%- set override = ['action', 'strength', 'alias', 'other_strength', 'other_alias'] %}
{%- set no_text = identity_resolution._null_text() %}

with nodes as {{ identity_resolution._inlined() }} (
    select * from {{ ref('identity_resolution', 'int_identity__published_aliases').render() }}
    where is_main
),

-- Each link that no override has settled, from both ends.
ends as {{ identity_resolution._inlined() }} (
    {%- for near, far in [('a', 'b'), ('b', 'a')] %}
    select
        near.node_key,
        near.merged_id,
        near.strength,
        near.alias,
        far.merged_id as far_merged_id,
        far.strength as far_strength,
        far.alias as far_alias,
        links.outcome,
        links.evidence,
        coalesce(links.first_seen_at, {{ identity_resolution._end_of_time() }}) as seen_order
    from {{ ref('identity_resolution', 'int_identity__links').render() }} as links
    inner join nodes as near on links.key_{{ near }} = near.node_key
    inner join nodes as far on links.key_{{ far }} = far.node_key
    where links.outcome in ('used', 'redundant', 'crowded', 'different_accounts') and not links.is_override and not far.is_device
        {{- ' and links.score is null' if settings.has_matches }}
    {{ 'union all' if loop.first }}
    {%- endfor %}
),

weak_ends as (
    select
        *,
        count(case when outcome = 'used' then 1 end) over (partition by node_key) as used_count,
        count(*) over (partition by node_key) as link_count,
        row_number() over (partition by node_key, outcome order by seen_order desc, far_strength desc, far_alias desc) as place
    from ends
    where {{ identity_resolution._is_one_of('strength', weak) }} and outcome in ('used', 'redundant')
),

-- A device or phone that joined two people. Where a redundant link would take over from an unlinked one, it must be blocked.
weak_links as (
    select
        merged_id,
        case evidence when 'like_mailboxes' then 5 when 'first_names' then 5 when 'one_name' then 20 when 'only_two' then 20 else 60 end as doubt,
        evidence,
        case when link_count = used_count then 'unlink' else 'block' end as action,
        strength,
        alias,
        case when link_count = used_count then far_strength end as other_strength,
        case when link_count = used_count then far_alias end as other_alias
    from weak_ends
    where used_count > 1 and outcome = 'used' and place = 1
),

weakest_links as (
    {{ identity_resolution._first_rows('weak_links', ['merged_id'], ['doubt desc', 'strength', 'alias'], ['doubt'] + override) }}
),

email_counts as (
    select
        merged_id,
        count(*) as email_count
    from nodes
    where {{ identity_resolution._is_one_of('strength', emails) }}
    group by merged_id
    having count(*) > 3
),

-- Each account on an email is paired with the first of its type, which the email went to.
accounts_on_emails as (
    select
        *,
        count(*) over (partition by node_key, far_strength) as account_count,
        {%- for name in ['merged_id', 'alias'] %}
        first_value(far_{{ name }}) over (
            partition by node_key, far_strength order by seen_order, far_alias rows between unbounded preceding and current row
        ) as first_{{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from ends
    where {{ identity_resolution._is_one_of('strength', emails) }} and far_strength < {{ settings.person_strength }}
),
{%- if 'first_name' in settings.traits %}
{%- set bare = {} %}
{%- for accent, letters, bases in identity_resolution._accents() %}
    {%- for letter in letters %}
        {%- do bare.update({letter: bases[loop.index0]}) %}
    {%- endfor %}
{%- endfor %}

owners as (
    select distinct
        set_key,
        merged_id
    from {{ ref('identity_resolution', 'int_identity__answers').render() }}
    where merged_id is not null and not is_timed
),

named as (
    select distinct
        owners.merged_id,
        details.set_key,
        {%- for name in ['first_name', 'last_name'] %}
        {%- set text = identity_resolution._trimmed(identity_resolution._as_text('details.trait_' ~ name)) %}
        {{ identity_resolution._folded(text) if name in settings.traits else no_text }} as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ref('identity_resolution', 'int_identity__details').render() }} as details
    inner join owners on details.set_key = owners.set_key
    where details.trait_first_name is not null
),

-- Typos and most short forms keep the initial. A first name that is also the person's last was typed in the wrong field.
initials as (
    select
        merged_id,
        set_key,
        translate(
            substring(first_name, 1, 1), {{ identity_resolution._literal(bare | join) }}, {{ identity_resolution._literal(bare.values() | join) }}
        ) as letter
    from named
    where not exists (
        select 1 from named as swapped
        where swapped.merged_id = named.merged_id and swapped.last_name = named.first_name
    )
),

name_counts as (
    select
        merged_id,
        count(distinct letter) as name_count
    from initials
    group by merged_id
    having count(distinct letter) > 1
),

-- An alias that is on the rows of both names, such as a household's email.
common_aliases as (
    select
        initials.merged_id,
        nodes.strength,
        nodes.alias
    from initials
    inner join {{ ref('identity_resolution', 'int_identity__members').render() }} as members on initials.set_key = members.set_key and members.is_linking
    inner join nodes on members.node_key = nodes.node_key
    where not {{ identity_resolution._is_one_of('nodes.strength', weak) }} and {{ identity_resolution._is_in('initials.merged_id', 'name_counts') }}
    group by initials.merged_id, nodes.strength, nodes.alias
    having count(distinct initials.letter) > 1
),

strongest_common as (
    {{ identity_resolution._first_rows('common_aliases', ['merged_id'], ['strength', 'alias'], ['strength', 'alias']) }}
),
{%- endif %}

cases as (
    select
        'weak_link' as reason,
        doubt,
        merged_id,
        {{ no_text }} as other_merged_id,
        'One ' || {{ identity_resolution._type_name('strength', settings) }}
        || ' joined two people' || coalesce(', on the evidence ' || evidence, '') || '.' as detail,
        action,
        strength,
        alias,
        other_strength,
        other_alias
    from weak_links

    union all

    select
        'many_emails' as reason,
        least(10 * email_counts.email_count, 80) as doubt,
        email_counts.merged_id,
        {{ no_text }} as other_merged_id,
        'The person has ' || cast(email_counts.email_count as {{ dbt.type_string() }}) || ' emails.' as detail,
        weakest_links.action,
        weakest_links.strength,
        weakest_links.alias,
        weakest_links.other_strength,
        weakest_links.other_alias
    from email_counts
    left join weakest_links on email_counts.merged_id = weakest_links.merged_id

    union all

    select
        'shared_email' as reason,
        case when min(account_count) = 2 then 30 else 10 end as doubt,
        first_merged_id as merged_id,
        far_merged_id as other_merged_id,
        'Two accounts of type ' || {{ identity_resolution._type_name('far_strength', settings) }} || ' share an email, and were kept apart.' as detail,
        'link' as action,
        far_strength as strength,
        first_alias as alias,
        far_strength as other_strength,
        far_alias as other_alias
    from accounts_on_emails
    where far_merged_id <> first_merged_id
    group by first_merged_id, far_merged_id, far_strength, first_alias, far_alias
    {%- if 'first_name' in settings.traits %}

    union all

    select
        'names_disagree' as reason,
        case when common.merged_id is null and weakest_links.doubt > 5 then 90 else 25 end as doubt,
        name_counts.merged_id,
        {{ no_text }} as other_merged_id,
        'The person has first names with ' || cast(name_counts.name_count as {{ dbt.type_string() }}) || ' different initials.' as detail,
        case when common.merged_id is null then weakest_links.action when common.strength >= {{ settings.person_strength }} then 'block' end as action,
        coalesce(common.strength, weakest_links.strength) as strength,
        coalesce(common.alias, weakest_links.alias) as alias,
        case when common.merged_id is null then weakest_links.other_strength end as other_strength,
        case when common.merged_id is null then weakest_links.other_alias end as other_alias
    from name_counts
    left join strongest_common as common on name_counts.merged_id = common.merged_id
    left join weakest_links on name_counts.merged_id = weakest_links.merged_id
    {%- endif %}
    {%- if settings.has_matches %}

    union all

    select * from {{ ref('identity_resolution', 'int_identity__close_matches').render() }}
    {%- endif %}
)

select
    reason,
    {{ identity_resolution._big('doubt') }} as doubt,
    merged_id,
    other_merged_id,
    detail,
    action,
    case when action is not null then {{ identity_resolution._type_name('strength', settings) }} end as alias_type,
    case when action is not null then alias end as alias,
    {{ identity_resolution._type_name('other_strength', settings) }} as other_alias_type,
    other_alias
from cases
