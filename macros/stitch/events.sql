{#-
    Joins `facts`, which has set_key, answer_day, event_date and moment, to int_identity__day_answers, as `answers`. A filter on
    event_date reaches both sides only through an equality, so the rows of unknown date are joined apart.
-#}
{% macro _join_answers(day_answers, is_dated) -%}
    left join (select * from {{ day_answers }} where event_date is {{ 'not null' if is_dated else 'null' }}) as answers
        on
            facts.set_key = answers.set_key
            and facts.answer_day = answers.answer_day
            {%- if is_dated %}
            and facts.event_date = answers.event_date
            {%- endif %}
            and facts.moment = answers.moment
{%- endmacro %}


{#- The facts, each with the `answer_day` and `moment` by which int_identity__day_answers knows it. -#}
{% macro _facts_with_moments(facts, answers, settings) -%}
    select
        facts.*,
        case when timed_sets.set_key is null then facts.load_day else {{ identity_resolution._date(identity_resolution._no_day()) }} end as answer_day,
        case
            when timed_sets.set_key is null then {{ identity_resolution._start_of_time() }}
            else {{ identity_resolution._moment('facts.seen_at', settings) }}
        end as moment
    from {{ facts }} as facts
    left join (select distinct set_key from {{ answers }} where is_timed) as timed_sets on facts.set_key = timed_sets.set_key
{%- endmacro %}
