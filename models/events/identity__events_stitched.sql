-- One row for each row of an event source, with the person that it belongs to.
{%- set settings = identity_resolution._settings() %}
{{ config(
    enabled=settings.has_events,
    meta={'identity_update': 'events', 'identity_follows': identity_resolution._followed('identity__user_aliases', settings.event_sources)},
    **identity_resolution._layout(['merged_id', 'device_alias_id'], date='event_date')
) }}
{%- if identity_resolution._renders([
    'int_identity__sets', 'int_identity__too_common', 'identity__user_aliases', 'int_identity__windows',
], settings.event_sources) %}
{%- set sources = [] %}
{%- for entry in settings.event_sources %}
    {%- do sources.append(identity_resolution._opened(entry)) %}
{%- endfor %}
{%- set passed = identity_resolution._passed_through(sources) %}
{#- Not a CTE: one that is read twice would be copied whole. #}
{%- set events = identity_resolution._event_rows(sources, passed, settings) %}

-- An incremental run answers only these sets.
with wanted as (  -- noqa: ST03
    select set_key from {{ events }} as events
),

event_sets as (
    {{ identity_resolution._event_sets(settings) }}
    {{ identity_resolution._wanted_marker() }}
),

keyed_sets as (
    {{ identity_resolution._with_answer_keys('event_sets', settings) }}
),

answers as (
    {{ identity_resolution._set_answers('keyed_sets', settings.event_slots, settings, kept=['set_key', 'answer_key']) }}
),

timed as (
    {{ identity_resolution._timed_answers(events, 'answers', settings.event_slots, settings) }}
)

select
    events.source_name,
    events.event_id,
    events.seen_at as event_timestamp,
    {{ identity_resolution._local_date('events.seen_at', settings.timezone) }} as event_date,
    answers.device_alias_id,
    events.session_id,
    {%- for name, expression in identity_resolution._identity_columns('answers.', 'timed.', settings).items() %}
    {{ expression }} as {{ name }},
    {%- endfor %}
    coalesce(answers.has_direct_alias, false) as has_direct_alias,
    coalesce(answers.has_rejected_value, false) as has_rejected_value,
    events.set_key as _set_key,
    answers.answer_key as _answer_key,
    events.loaded_at as _loaded_at
    {%- for name in passed %},
    events.passed_{{ loop.index }} as {{ identity_resolution._output_name(name) }}
    {%- endfor %}
from {{ events }} as events
left join {{ identity_resolution._keyed('answers', 'set_key') }} as answers on events.set_key = answers.set_key
left join timed
    on events.set_key = timed.set_key and {{ identity_resolution._moment('events.seen_at', settings) }} = timed.moment
{%- endif %}
