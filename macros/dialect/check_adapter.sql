{#- Stops at parse time on a warehouse for which nobody has written or tried the primitives of this folder. -#}
{% macro _check_adapter(name=target.type, untested=none) %}
    {% set known = ['bigquery', 'databricks', 'duckdb', 'postgres', 'redshift', 'snowflake', 'spark', 'trino'] %}
    {% if name not in known and untested != name %}
        {% set missing, inherited = [], [] %}
        {% for macro in identity_resolution | sort if '___' in macro %}
            {% set primitive = macro.split('__', 1)[1] %}
            {% do (inherited if 'default__' ~ primitive in identity_resolution else missing).append(name ~ '__' ~ primitive) %}
        {% endfor %}
        {% do identity_resolution._fail(
            'the ' ~ name ~ ' adapter is untested; the package knows ' ~ known | join(', ') ~ '. To try it, write these macros: '
            ~ missing | unique | sort | join(', ') ~ '. Write these too, wherever the default in macros/dialect/ does not suit it: '
            ~ inherited | unique | sort | join(', ') ~ '. Then set identity_untested_adapter: ' ~ name ~ '. See docs/warehouses.md.'
        ) %}
    {% endif %}
{% endmacro %}


{#- An older PostgreSQL would fail halfway, with a syntax error that names no cause. -#}
{% macro _check_server() %}
    {% set least = 12 %}
    {% set version = run_query('show server_version_num')[0][0] | int // 10000 if target.type == 'postgres' else least %}
    {% if version < least %}
        {% do identity_resolution._fail('the server is PostgreSQL ' ~ version ~ ', and the package needs ' ~ least ~ ' or later. Upgrade the server.') %}
    {% endif %}
{% endmacro %}
