{#- The seed's rows as {part: [literal]}. They are read ahead because a join would cost far more than a list. -#}
{% macro _placeholders() %}
    {% set seed = identity_resolution._ref('identity__placeholders') %}
    {% set parts = {'value': [], 'mailbox': []} %}
    {% if execute and load_relation(seed) %}
        {% for placeholder, part in run_query('select placeholder, part from ' ~ seed ~ ' order by 1, 2') %}
            {% do parts[part].append(identity_resolution._literal(placeholder.strip('`'))) %}
        {% endfor %}
    {% endif %}
    {% if not parts.value %}
        {% if identity_resolution._is_building() and not flags.EMPTY %}
            {% do identity_resolution._fail(
                'the seed identity__placeholders is not loaded. Run `dbt seed --select identity_resolution` once, or use `dbt build`.'
            ) %}
        {% endif %}
        {% do return({'value': ["''"], 'mailbox': ["''"]}) %}
    {% endif %}
    {% do return(parts) %}
{% endmacro %}


{#- False while parsing, compiling or linting, when the tables that a model reads may be missing or out of date. -#}
{% macro _is_building() %}
    {% do return(execute and flags.WHICH in ['run', 'build', 'retry']) %}
{% endmacro %}
