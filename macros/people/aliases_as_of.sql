{#- Each alias with the merged_id that the package had for it at a past time. See _people.yml. -#}
{% macro aliases_as_of(time) -%}
    {%- set settings = identity_resolution._settings() -%}
    {%- do identity_resolution._check_caller('aliases_as_of', '', [], [], settings) -%}
    {%- set moment = identity_resolution._past_time('aliases_as_of: time', time) -%}
    {%- do identity_resolution._check_history_reaches(moment) if execute and not identity_resolution._is_trial() -%}
    {%- set history = ref('identity_resolution', 'int_identity__id_history').render() -%}
    {%- set asked = identity_resolution._timestamp(moment) %}

select
    {{ identity_resolution._tenant('aliases.') }}
    history.alias_id,
    aliases.alias_type,
    aliases.alias,
    history.merged_id,
    history.is_identified
from {{ history }} as history
left join {{ ref('identity_resolution', 'identity__user_aliases').render() }} as aliases on history.alias_id = aliases.alias_id
where
    history.entry_type = 'alias'
    and history.merged_id is not null
    and history.changed_at <= {{ asked }}
    and (history.ended_at is null or history.ended_at > {{ asked }})

union all

select
    {{ identity_resolution._tenant() }}
    visitor_id as alias_id,
    {{ identity_resolution._type_name('strength', settings) }} as alias_type,
    alias,
    visitor_id as merged_id,
    false as is_identified
from {{ ref('identity_resolution', 'int_identity__visitors').render() }} as visitors
where
    visitor_since <= {{ asked }}
    and {{ identity_resolution._is_not_in('visitors.visitor_id', '(select alias_id from %s where alias_id is not null)' | format(history), 'alias_id') }}
{%- endmacro %}


{#- A date or an ISO time as text in UTC. One still to come is refused, since its answer could yet change. -#}
{% macro _past_time(setting, given) %}
    {% set text = given | string | trim %}
    {% set date = '[12][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])' %}
    {% set clock = '([01][0-9]|2[0-3]):[0-5][0-9]' %}
    {% if not modules.re.fullmatch(date ~ '([ T]' ~ clock ~ '(:[0-5][0-9]([.][0-9]{1,6})?)?(Z|[-+]' ~ clock ~ ')?)?', text) %}
        {% do identity_resolution._bad_setting(setting, given, 'Give a date or a time, not SQL: 2025-04-01, or 2025-04-01 09:30:00+02:00.') %}
    {% endif %}
    {% set day = modules.datetime.date.fromisoformat(text[:8] ~ '01') + modules.datetime.timedelta(days=text[8:10] | int - 1) %}
    {% do identity_resolution._bad_setting(setting, text, 'That month has no such day. Give one that it has.') if day.isoformat() != text[:10] %}
    {% set parsed = modules.datetime.datetime.fromisoformat(text | replace('Z', '+00:00')) %}
    {% set moment = parsed.replace(tzinfo=none) - (parsed.utcoffset() or modules.datetime.timedelta(0)) %}
    {% if moment > run_started_at.replace(tzinfo=none) %}
        {% do identity_resolution._bad_setting(setting, text, 'That is still to come. Give a past time, in UTC or with its offset.') %}
    {% endif %}
    {% do return(moment.isoformat(' ')) %}
{% endmacro %}


{#- Before the first run the query would find no rows, which reads as a count of none. -#}
{% macro _check_history_reaches(moment) %}
    {% set history = load_relation(ref('identity_resolution', 'int_identity__id_history')) %}
    {% set began = identity_resolution._fetch('select min(changed_at) as began from ' ~ history ~ " where entry_type in ('alias', 'run')")[0].began if history else none %}
    {% if history and (began is none or moment < began) %}
        {% do identity_resolution._bad_setting(
            'aliases_as_of: time', moment,
            'The history of ids in ' ~ history.schema ~ (' begins at ' ~ began ~ ' UTC' if began else ' is empty') ~ ', so the package had no answer then. '
            ~ "Give a later time or, outside production, clone production's tables first."
        ) %}
    {% endif %}
{% endmacro %}
