{#- The one way in which a stored table changes: the `rows` take the place of those that meet plan.replaced, which are whole days, or whole sets of those. -#}
{% macro _replace_days(relation, rows, plan) %}
    {#- `dbt clone` makes a view of production's table, and PostgreSQL would write through it. -#}
    {% if not load_cached_relation(relation).is_table %}
        {% do identity_resolution._replace_table(relation, 'select * from ' ~ relation, role='days') %}
    {% endif %}
    {% set made = [] %}
    {% set staged = identity_resolution._scratch(made, 'days', rows) %}
    {% do plan.check(staged) if plan.check %}
    {% do identity_resolution._replace_rows(relation, staged, plan.replaced, plan['keys']) %}
    {% do identity_resolution._drop_tables(made) %}
{% endmacro %}


{#- The day of the rows that have none. -#}
{% macro _no_day() %}
    {% do return(modules.datetime.date(1970, 1, 1)) %}
{% endmacro %}


{% macro _plain_date(day) %}
    {% do return(modules.datetime.date(day.year, day.month, day.day)) %}
{% endmacro %}


{#- The dates of a query's one column, sorted. -#}
{% macro _dates_of(query) %}
    {% set dates = [] %}
    {% for row in run_query(query) %}
        {% do dates.append(identity_resolution._plain_date(row[0])) %}
    {% endfor %}
    {% do return(dates | sort) %}
{% endmacro %}


{#- Sorted dates as [first, last] of each unbroken run. -#}
{% macro _day_ranges(days) %}
    {% set ranges = [] %}
    {% for day in days %}
        {% do ranges.append([ranges.pop()[0] if ranges and (day - ranges[-1][1]).days == 1 else day, day]) %}
    {% endfor %}
    {% do return(ranges) %}
{% endmacro %}


{#- Whether a date is one of the sorted `days`. A warehouse skips partitions only for constants. -#}
{% macro _is_within(day, days) -%}
    (
    {%- for first, last in identity_resolution._day_ranges(days) -%}
        {{ day }} between {{ identity_resolution._date(first) }} and {{ identity_resolution._date(last) }}{{ ' or ' if not loop.last }}
    {%- else -%}
        false
    {%- endfor -%}
    )
{%- endmacro %}
