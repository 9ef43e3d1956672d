{#- Apart from _format_version: a change of this one needs a migration, since the table cannot be rebuilt. -#}
{% macro _history_format() %}
    {% do return(1) %}
{% endmacro %}


{#-
    Brings the history of ids up to date, whatever --full-refresh says. The last state and the changes are in
    one table and are written in one step, so a run that dies has either recorded a change or left it to the next.
-#}
{% macro _keep_history(relation, sql, made) %}
    {% if not load_cached_relation(relation) %}
        {% do identity_resolution._replace_table(relation, sql) %}
    {% else %}
        {% set stored_format = run_query('select max(format_version) from ' ~ relation)[0][0] %}
        {% if stored_format and stored_format > identity_resolution._history_format() %}
            {% do identity_resolution._fail(
                relation.identifier ~ ' is stored in format ' ~ stored_format ~ ', by a later release. Upgrade the package.'
            ) %}
        {% endif %}
        {% set update = identity_resolution._update_id_history(relation, sql, identity_resolution._settings(), made) %}
        {% do identity_resolution._replace_rows(relation, update.outdated, update.rows) %}
    {% endif %}
{% endmacro %}


{#- Plain files are swapped by a drop and a rename. If a run died between the two, the staged table is the only copy. -#}
{% macro _recover_history(relation) %}
    {% set staged = load_cached_relation(identity_resolution._sibling(relation, 'scratch_staged')) %}
    {% if staged and not load_cached_relation(relation) %}
        {% do adapter.rename_relation(staged, relation) %}
    {% endif %}
{% endmacro %}
