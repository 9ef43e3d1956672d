-- One row for each link by which a connector bridges two identified people, with the evidence that they are one.
-- A blind contest's rows have no link_order, so they join nothing.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_connectors)) }}
{%- set contests = ref('identity_resolution', 'int_identity__contests').render() %}
{%- set of_mailbox = 'connector_key, is_device, core_key, is_hash, mailbox, letters, first_word, digits' %}
{%- set is_email = identity_resolution._is_email('strength', settings) %}

{#- Equal, or one typo apart. Relatives' mailboxes are often that near too, so the typo must be inside a long one: jsmith and msmith differ.
    Nor may it end a first name, as in paul.rey and paula.rey. #}
{%- set are_alike -%}
(mailbox = other_mailbox or (
    least(length(mailbox), length(other_mailbox)) >= 6
    and differ_at between 3 and 20
    and not (first_word <> letters and differ_at - length(first_word) in (0, 1))
    and not (other_first_word <> other_letters and differ_at - length(other_first_word) in (0, 1))
    and {{ identity_resolution._end_alike('mailbox', 'other_mailbox', 1) }}
    and {{ identity_resolution._is_typo('mailbox', 'other_mailbox', 'differ_at') }}
))
{%- endset %}

{#- The same letters, or the shorter has an initial for its first name. #}
{%- set is_one_name -%}
(least(length(letters), length(other_letters)) >= 5 and (
    letters = other_letters
    or other_letters like substring(letters, 1, 1) || '___%' || substring(letters, 2)
    or letters like substring(other_letters, 1, 1) || '___%' || substring(other_letters, 2)
))
{%- endset %}

{#- Gmail's spelling has no dots, so one side's first name may run into its surname. #}
{%- set share_a_first_name -%}
(least(length(first_word), length(other_first_word)) > 1 and (
    first_word = other_first_word
    or (first_word <> letters and other_first_word = other_letters and length(first_word) > 3 and other_letters like first_word || '___%')
    or (other_first_word <> other_letters and first_word = letters and length(other_first_word) > 3 and letters like other_first_word || '___%')
))
{%- endset %}

with holders as (
    select
        is_blind,
        connector_key,
        is_device,
        core_key,
        link_order,
        count(*) over (partition by connector_key) as holder_count,
        {{ identity_resolution._any('strength < ' ~ settings.person_strength) }} as has_account,
        {{ identity_resolution._any(is_email) }} as has_email,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at
    from {{ contests }}
    group by is_blind, connector_key, is_device, core_key, link_order
),

emails as (
    select
        node_key,
        coalesce(spelling, alias) not like '%@%' as is_hash,
        {{ identity_resolution._bare_mailbox('coalesce(spelling, alias)') }} as mailbox,
        trim({{ identity_resolution._replace_matches('coalesce(spelling, alias)', '[+@][^\n]*|[^a-z+@]+', ' ') }}) as words
    from {{ ref('identity_resolution', 'int_identity__members').render() }}
    where is_usable and erased_by is null and {{ is_email }} and {{ identity_resolution._is_in('node_key', contests) }}
),

worded as (
    select distinct
        contests.connector_key,
        contests.is_device,
        contests.core_key,
        emails.is_hash,
        emails.mailbox,
        replace(emails.words, ' ', '') as letters,
        {{ identity_resolution._replace_matches('emails.words', ' .*', '') }} as first_word,
        {{ identity_resolution._replace_matches('emails.words', '.* ', '') }} as last_word,
        {{ identity_resolution._replace_matches('emails.mailbox', '[^0-9]', '') }} as digits
    from {{ contests }} as contests
    inner join emails on contests.node_key = emails.node_key
    where not contests.is_crowded
),

listed as (
    select
        part,
        replace(placeholder, '`', '') as word
    from {{ ref('identity_resolution', 'identity__placeholders').render() }}
    where part in ('role', 'neutral')
),

parts as (
    {%- for number in range(3) %}
    select {{ number }} as word_number
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

-- Many people have a *role*, such as info@ or sales.uk@. Such a mailbox as old@ or x@ is *nameless*.
mailboxes as (
    select
        {{ of_mailbox }},
        count(case when listed.part = 'role' and (parts.word_number = 0 or length(listed.word) > 3) then 1 end) > 0 as is_role,
        {{ identity_resolution._matches('mailbox', '[-_0-9]*[a-z]?[-_0-9]*') }}
        or count(case when listed.part = 'neutral' and parts.word_number > 0 then 1 end) = 2 as is_nameless
    from worded
    cross join parts
    left join listed on listed.word = case parts.word_number when 0 then worded.letters when 1 then worded.first_word else worded.last_word end
    group by {{ of_mailbox }}, worded.last_word
),

mailbox_pairs as (
    select
        one.connector_key,
        one.is_device,
        one.core_key,
        other.core_key as other_core_key,
        {%- for name in ['is_hash', 'is_nameless', 'mailbox', 'letters', 'first_word', 'digits'] %}
        one.{{ name }},
        other.{{ name }} as other_{{ name }},
        {%- endfor %}
        not (one.is_role or other.is_role) and one.mailbox <> '' as are_personal,
        {{ identity_resolution._first_difference('one.mailbox', 'other.mailbox', 21) }} as differ_at
    from mailboxes as one
    inner join mailboxes as other on one.connector_key = other.connector_key and one.core_key <> other.core_key
    {{ identity_resolution._fence() }}
),

compared as (
    select
        connector_key,
        core_key,
        other_core_key,
        -- A digit is no typo: kim1 is not kim2.
        {{ identity_resolution._any('are_personal and digits = other_digits and ' ~ are_alike) }} as are_alike,
        -- Not on a phone, which a parent and a child of one name often share.
        {{ identity_resolution._any(
            "are_personal and is_device and (digits = other_digits or '' in (digits, other_digits)) and " ~ is_one_name
        ) }} as have_one_name,
        -- Hashes cannot be compared, so they get no benefit of the doubt.
        not {{ identity_resolution._any('is_hash or other_is_hash') }}
        and (
            {{ identity_resolution._any(share_a_first_name ~ ' or ' ~ is_one_name) }}
            or not {{ identity_resolution._any('not (is_nameless or other_is_nameless)') }}
        ) as may_be_one_person
    from mailbox_pairs
    group by connector_key, core_key, other_core_key
),

roles as (
    select distinct connector_key from mailboxes
    where is_role
),

only_two as (
    select
        one.connector_key,
        one.is_device,
        one.core_key,
        other.core_key as other_core_key,
        not one.has_account
        and coalesce({{ identity_resolution._add_minutes('one.last_seen_at', 24 * 60) }} <= other.first_seen_at, true) as hands_over,
        coalesce(compared.may_be_one_person, true) and roles.connector_key is null as may_be_one_person,
        one.has_email and other.has_email as have_emails
    from holders as one
    inner join holders as other on one.connector_key = other.connector_key and one.core_key <> other.core_key
    left join compared
        on one.connector_key = compared.connector_key and one.core_key = compared.core_key and other.core_key = compared.other_core_key
    left join roles on one.connector_key = roles.connector_key
    where one.holder_count = 2
),

-- A change of address. One that many would share in is not: a link that was mailed to everybody looks like that.
hand_overs as (
    select
        *,
        min(core_key) over (partition by other_core_key) = max(core_key) over (partition by other_core_key)
        and min(other_core_key) over (partition by core_key) = max(other_core_key) over (partition by core_key) as is_only
    from only_two
    where is_device and hands_over
),

-- Each pair from both its sides.
sides as (
    {%- for evidence, pairs, condition in [
        ('like_mailboxes', 'compared', 'are_alike'),
        ('one_name', 'compared', 'have_one_name'),
        ('hand_over', 'hand_overs', 'is_only and may_be_one_person'),
        ('only_two', 'only_two', 'not is_device and not have_emails'),
    ] %}
    select
        connector_key,
        core_key,
        other_core_key as partner_key,
        '{{ evidence }}' as evidence
    from {{ pairs }}
    where {{ condition }}
    union all
    {%- endfor %}
    select
        connector_key,
        other_core_key as core_key,
        core_key as partner_key,
        'hand_over' as evidence
    from hand_overs
    where is_only and may_be_one_person
),
{%- if settings.has_records %}

name_verdicts as (
    select * from {{ ref('identity_resolution', 'int_identity__name_verdicts').render() }}
),

-- First names are evidence themselves, and outweigh all but like mailboxes.
named_sides as (
    select sides.* from sides
    left join name_verdicts
        on
            sides.connector_key = name_verdicts.connector_key
            and sides.core_key = name_verdicts.core_key
            and sides.partner_key = name_verdicts.other_core_key
    where sides.evidence = 'like_mailboxes' or coalesce(name_verdicts.verdict, '') <> 'disagree'
    union all
    select
        connector_key,
        core_key,
        other_core_key as partner_key,
        'first_names' as evidence
    from name_verdicts
    where verdict = 'agree'
),
{%- endif %}

-- A connector can join only one group: the first core for which there is evidence, and those that are one with it.
anchored as (
    select
        sides.*,
        case when not holders.is_blind then holders.link_order end as link_order,
        first_value(sides.core_key) over (
            partition by sides.connector_key order by holders.link_order rows between unbounded preceding and current row
        ) as anchor_key
    from {{ 'named_sides as sides' if settings.has_records else 'sides' }}
    inner join holders on sides.connector_key = holders.connector_key and sides.core_key = holders.core_key
)

select
    link_order,
    anchor_key,
    core_key,
    coalesce(max(case when evidence = 'like_mailboxes' then evidence end), max(evidence)) as evidence
from anchored
where anchor_key in (core_key, partner_key)
group by link_order, connector_key, anchor_key, core_key
