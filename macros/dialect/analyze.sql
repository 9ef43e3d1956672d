{#- Refreshes the planner's statistics, where the warehouse does not at once. -#}
{% macro _analyze(relation) %}
    {% do return(adapter.dispatch('_analyze', 'identity_resolution')(relation)) %}
{% endmacro %}


{% macro default___analyze(relation) %}{% endmacro %}


{% macro postgres___analyze(relation) %}
    {% call statement() %}
        set local default_statistics_target = 10;
        analyze {{ relation }}
    {% endcall %}
{% endmacro %}
