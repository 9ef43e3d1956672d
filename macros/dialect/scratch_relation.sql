{#- Where the model being built keeps a working table. -#}
{% macro _scratch_relation(name) %}
    {% do return(adapter.dispatch('_scratch_relation', 'identity_resolution')(name)) %}
{% endmacro %}


{% macro default___scratch_relation(name) %}
    {% do return(identity_resolution._sibling(this, 'scratch_' ~ name)) %}
{% endmacro %}


{% macro duckdb___scratch_relation(name) %}
    {% do return(identity_resolution.default___scratch_relation(name).include(database=false, schema=false)) %}
{% endmacro %}
