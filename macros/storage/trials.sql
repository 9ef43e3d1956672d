{#- Whether this is a trial, in a schema that only trials have built. Its tables then hold nothing worth keeping. -#}
{% macro _is_trial_schema() %}
    {% set known = identity_resolution._memo('trial') if execute and identity_resolution._is_trial() else {'answer': false} %}
    {% if 'answer' not in known %}
        {% set format = identity_resolution._existing(identity_resolution._node_id('int_identity__format')) %}
        {% do known.update({'answer': run_query('select count(*) from ' ~ format ~ ' where is_trial')[0][0] > 0 if format
            else not (identity_resolution._beside('int_identity__facts') or identity_resolution._beside('int_identity__sets'))}) %}
        {% if not known.answer and not flags.EMPTY %}
            {% do log(
                'identity_resolution: this schema holds a real build, which a sample must not replace. Its tables stay as they are, '
                ~ 'so they show neither the sample nor a changed setting. To see those, use a schema of its own.', info=true
            ) %}
        {% endif %}
    {% endif %}
    {% do return(known.answer) %}
{% endmacro %}
