{#- `collisions` is an aggregate over the rows: how many 64-bit keys stand for two different things. -#}
{% macro _check_no_collisions(rows, collisions) %}
    {% if run_query('select ' ~ collisions ~ ' as collisions from ' ~ rows)[0][0] %}
        {% do identity_resolution._bad_setting(
            'identity_key_salt', identity_resolution._settings().key_salt,
            'With it, two different values share a 64-bit key in ' ~ model.name ~ '. Set it to another number; no merged_id depends on it.'
        ) %}
    {% endif %}
{% endmacro %}
