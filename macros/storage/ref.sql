{#-
    One of the package's own nodes. It names the package, or a user's model of the same name would win.
    It leaves off the subquery that --empty wraps around a ref: a dry run limits each model's result instead.
-#}
{% macro _ref(name) %}
    {% set relation = ref('identity_resolution', name) %}
    {% do return(relation.replace(limit=none) if flags.EMPTY else relation) %}
{% endmacro %}


{#-
    Guards a node's SQL, which is slow to render. Parsing wants only the dependencies: the package's own nodes, less
    those that the settings turn off, and the `sources` and `overrides` that it reads. dbt fails on any other ref.
-#}
{% macro _renders(names, sources=[], overrides=false) %}
    {% if not execute %}
        {% set settings = identity_resolution._settings() %}
        {% set is_on = {
            'int_identity__accounts': settings.has_merges,
            'int_identity__known_ids': sources | selectattr('reader.id_types') | list,
            'int_identity__listed_values': settings.has_lists,
            'int_identity__override_links': settings.has_overrides,
        } %}
        {% for name in names + ['int_identity__known_ids'] if name and is_on.get(name, true) %}
            {% do identity_resolution._ref(name) %}
        {% endfor %}
        {% for entry in sources + ([{'model': settings.overrides}] if overrides and settings.has_overrides else []) %}
            {% do identity_resolution._source_relation(entry) %}
        {% endfor %}
    {% endif %}
    {% do return(execute) %}
{% endmacro %}
