{#-
    SQL for a number that stands for how a table of days is made: its settings, the package's code, and the `inputs`,
    which are SQL too. Days that were made in another way are all made again. So they are if the warehouse's hash changes.
-#}
{% macro _fingerprint(inputs=[]) %}
    {% if not execute %}
        {% do return('0') %}
    {% endif %}
    {% set code = identity_resolution._memo('code') %}
    {% if not code %}
        {% set macros = identity_resolution._macro_files().values() | selectattr('package_name', 'eq', 'identity_resolution') %}
        {% do code.update({'hash': local_md5(macros | map(attribute='macro_sql') | sort | join)}) %}
    {% endif %}
    {% set made_by = local_md5(code.hash ~ model.checksum.checksum ~ model.config.meta.identity_settings) %}
    {% do return(identity_resolution._hash(["'" ~ made_by ~ "'"] + inputs)) %}
{% endmacro %}


{#- Every macro by its unique_id. `graph` has none, so this is what dbt 1 has read; dbt 2 does not show it. -#}
{% macro _macro_files() %}
    {% do return(ref.manifest.macros if ref.manifest else {}) %}
{% endmacro %}


{#- A hash of what makes some models' rows: their files and those upstream, the macros that these call, and the vars that any of them reads. -#}
{% macro _upstream_code(ids) %}
    {% set nodes, texts = [], {} %}
    {% for id in ids %}
        {% for name in [id] + identity_resolution._ancestors(id) if name in graph.nodes %}
            {% do nodes.append(graph.nodes[name]) %}
        {% endfor %}
    {% endfor %}
    {% for node in nodes %}
        {% do texts.update({node.unique_id: node.checksum.checksum ~ node.raw_code}) %}
        {% do identity_resolution._add_called_macros(node.depends_on.get('macros', []), texts) %}
    {% endfor %}

    {% set code = texts.values() | sort | join %}
    {% set values = [] %}
    {% for kind, name in modules.re.findall('\\b(env_var|var)\\s*[(]\\s*[\'"](\\w+)', code) | unique(case_sensitive=true) %}
        {% do values.append(env_var(name, '') if kind == 'env_var' else var(name, none)) %}
    {% endfor %}
    {#- A model sees the vars under its project's name too. One whose name is worked out could be any. -#}
    {% set given = dict(ref.config.vars.to_dict(), **ref.config.cli_vars) if ref.config else {} %}
    {% for scope in nodes | map(attribute='package_name') | unique | sort if given.get(scope) is mapping %}
        {% for name, value in given[scope].items() if name in code %}
            {% do values.append(value) %}
        {% endfor %}
    {% endfor %}
    {% for name, value in given.items() if not name.startswith('identity_') and modules.re.search('\\bvar\\s*[(]\\s*(\\w|[\'"]\\w*[\'"]\\s*[~+])', code) %}
        {% do values.append(value) %}
    {% endfor %}
    {% do return(local_md5(code ~ values)) %}
{% endmacro %}


{#- dbt's own are left out: they write the model, and do not choose its rows. -#}
{% macro _add_called_macros(ids, texts) %}
    {% set macros = identity_resolution._macro_files() %}
    {% for id in ids if id in macros and id not in texts and macros[id].package_name not in ['dbt', 'dbt_' ~ target.type] %}
        {% do texts.update({id: macros[id].macro_sql}) %}
        {% do identity_resolution._add_called_macros(macros[id].depends_on.macros, texts) %}
    {% endfor %}
{% endmacro %}
