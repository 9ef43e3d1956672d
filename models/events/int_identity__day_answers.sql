-- One row for each set, load day and event date, with who its rows are: the graph's answer, or else a visitor.
-- Where a shared alias's windows decide, there is one for each moment, whatever its load day.
{{ config(**identity_resolution._config('view', enabled=identity_resolution._settings().has_events)) }}
{%- set day_values = ref('identity_resolution', 'int_identity__day_values').render() %}
{%- set answers = ref('identity_resolution', 'int_identity__answers').render() %}
{%- set of_answer = 'device_alias_id, merged_id, account_id, is_identified, is_shared_device, resolution, has_direct_alias, has_rejected_value' %}
{%- set untimed = identity_resolution._start_of_time() %}

select
    sets.set_key,
    sets.load_day as answer_day,
    sets.event_date,
    {{ untimed }} as moment,
    false as is_unlinked,
    {{ of_answer }}
from {{ day_values }} as sets
inner join {{ answers }} as answers on sets.set_key = answers.set_key
where sets.is_first and not answers.is_timed

union all

select
    set_key,
    {{ identity_resolution._date(identity_resolution._no_day()) }} as answer_day,
    event_date,
    moment,
    false as is_unlinked,
    {{ of_answer }}
from {{ answers }}
where is_timed

union all

select
    lone.set_key,
    lone.load_day as answer_day,
    lone.event_date,
    {{ untimed }} as moment,
    true as is_unlinked,
    lone.visitor_id as device_alias_id,
    lone.visitor_id as merged_id,
    {{ identity_resolution._null_text() }} as account_id,
    false as is_identified,
    false as is_shared_device,
    'anonymous' as resolution,
    false as has_direct_alias,
    false as has_rejected_value
from {{ day_values }} as lone
where lone.is_lone and {{ identity_resolution._is_not_in('lone.set_key', answers, 'set_key') }}
