-- One row for each set of the graph that has events, traits or a company, with who its rows are. Where a shared alias's windows
-- decide, there is one for each event date and moment instead.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_events or settings.traits or settings.has_company_ids)) }}
{%- do identity_resolution._plan(has_many_ids=true) %}
{%- set windows = ref('identity_resolution', 'int_identity__windows').render() %}
{%- set names = (settings.event_sources + settings.sources | selectattr('traits') | list + settings.company_sources) | map(attribute='name') | unique | list %}

with members as {{ identity_resolution._inlined() }} (
    select * from {{ ref('identity_resolution', 'int_identity__members').render() }}
    where {{ identity_resolution._is_one_of_texts('source_name', names) }}
),

shared as (
    select distinct node_key from {{ windows }}
),

known as (
    select
        members.set_key,
        members.place,
        members.is_device,
        aliases.alias_key is not null and aliases.rejection is null as is_live,
        coalesce({{ identity_resolution._is_rejected('members.') }}, false) or aliases.rejection is not null as is_rejected,
        shared.node_key is not null as is_shared,
        case when not aliases.is_erased then aliases.main_alias_id end as alias_id,
        aliases.merged_id,
        {{ identity_resolution._account_id('aliases', settings) }} as account_id,
        aliases.is_identified
    from members
    left join {{ ref('identity_resolution', 'int_identity__aliases').render() }} as aliases on members.alias_key = aliases.alias_key and members.is_usable
    left join shared on aliases.node_key = shared.node_key
),

set_answers as (
    {{ identity_resolution._set_answers('known') }}
),

moments as (
    select distinct
        contested.set_key,
        {{ identity_resolution._local_date('contested.seen_at', settings.timezone) }} as event_date,
        {{ identity_resolution._moment('contested.seen_at', settings) }} as moment,
        set_answers.timed_before
    from {{ ref('identity_resolution', 'int_identity__contested_rows').render() }} as contested
    inner join set_answers on contested.set_key = set_answers.set_key
    where set_answers.timed_before is not null
),

shared_members as (
    select * from members
    where is_usable and not is_repeat and {{ identity_resolution._is_in('node_key', 'shared') }}
),

timed as (
    {{ identity_resolution._timed_answers('moments', 'shared_members', windows) }}
)

select
    set_answers.set_key,
    set_answers.timed_before is not null as is_timed,
    moments.event_date,
    moments.moment,
    {%- for name, expression in identity_resolution._identity_columns('set_answers.', 'timed.', settings).items() %}
    {{ expression }} as {{ name }},
    {%- endfor %}
    set_answers.device_alias_id,
    set_answers.has_direct_alias,
    set_answers.has_rejected_value
from set_answers
left join moments on set_answers.set_key = moments.set_key
left join timed on moments.set_key = timed.set_key and moments.moment = timed.moment
