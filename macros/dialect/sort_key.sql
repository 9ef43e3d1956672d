{#- One value that sorts as (number, time, texts) do. The number is from 0 to 999999999, and nothing is null. -#}
{% macro _sort_key(number, time, texts) %}
    {% do return(adapter.dispatch('_sort_key', 'identity_resolution')(number, time, texts)) %}
{% endmacro %}


{#- On one machine a global rank is cheap, and makes every later comparison an integer one. -#}
{% macro default___sort_key(number, time, texts) -%}
    row_number() over (order by {{ number }}, {{ time }}, {{ texts | join(', ') }})
{%- endmacro %}
