{#- Deletes the rows that meet a condition and adds those of a table with the same columns, as one change. -#}
{% macro _replace_rows(relation, condition, rows) %}
    {% do return(adapter.dispatch('_replace_rows', 'identity_resolution')(relation, condition, rows)) %}
{% endmacro %}


{% macro default___replace_rows(relation, condition, rows) %}
    {% call statement() %}delete from {{ relation }} where {{ condition }}{% endcall %}
    {% call statement('main') %}insert into {{ relation }} select * from {{ rows }}{% endcall %}
{% endmacro %}
