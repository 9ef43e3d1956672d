{#- Makes a test warn if it has rows, and fail if any has the severity 'error'. dbt prints this 1 or 2 as its count. -#}
{% macro _by_severity() %}
    {% do return({
        'fail_calc': "coalesce(max(case when severity = 'error' then 2 else 1 end), 0)",
        'warn_if': '> 0',
        'error_if': '> 1',
    }) %}
{% endmacro %}
