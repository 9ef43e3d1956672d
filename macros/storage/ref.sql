{#-
    One of the package's own nodes. It names the package, or a user's model of the same name would win.
    It leaves off the subquery that --empty wraps around a ref: a dry run limits each model's result instead.
-#}
{% macro _ref(name) %}
    {% set relation = ref('identity_resolution', name) %}
    {% do return(relation.replace(limit=none) if flags.EMPTY else relation) %}
{% endmacro %}
