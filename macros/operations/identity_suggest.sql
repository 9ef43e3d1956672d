{#- Prints an identity_sources block for the project's tables, from their column names and types. See docs/presets.md. -#}
{% macro identity_suggest(only='') %}
    {% set words = [only] if only is string else only %}
    {% do identity_resolution._check_list('identity_suggest: only', words, '[segment, stg_orders]') %}
    {% set types = identity_resolution._alias_types(var('identity_identifiers', none) or []) %}
    {% set tables = identity_resolution._project_tables(words) %}
    {% if not tables %}
        {% do identity_resolution._fail(
            'identity_suggest found no source, seed or model' ~ (' with ' ~ words | join(' or ') ~ ' in its name' if only)
            ~ '. Declare your tables as dbt sources, and name a part of a source, table or model in `only`.'
        ) %}
    {% endif %}

    {% set suggested = {} %}
    {% set drafts = [] %}
    {% set left_out = [] %}
    {% for table in tables %}
        {% set parents = table.ancestors | select('in', suggested) | list %}
        {% set guess = {'why_not': 'it is built from ' ~ suggested[parents[0]] ~ ', whose rows would count twice'} if parents
            else identity_resolution._guessed_source(table, types) %}
        {% if guess.why_not %}
            {% do left_out.append('#   ' ~ table.title ~ ': ' ~ guess.why_not) %}
        {% else %}
            {% do suggested.update({table.id: table.title}) %}
            {% do drafts.append(dict(
                guess,
                name=[table.name, table.title, table.id] | reject('in', drafts | map(attribute='name') | list) | first,
                place=table.place,
                system=identity_resolution._guessed_system(table, tables),
            )) %}
        {% endif %}
    {% endfor %}

    {% set clashing = identity_resolution._clashing_systems(drafts) %}
    {% set entries = [] %}
    {% for draft in drafts %}
        {% set apart = 'namespace: ' ~ identity_resolution._yaml_text(draft.system)
            ~ '  # guess: its ids have their own numbering; give sources that share one the same namespace' %}
        {% do entries.append('    - name: ' ~ identity_resolution._yaml_text(draft.name)) %}
        {% for line in [draft.place] + ([apart] if draft.id_types and draft.system in clashing else []) + draft.lines %}
            {% do entries.append('      ' ~ line) %}
        {% endfor %}
    {% endfor %}

    {% set lines = [
        '# For dbt_project.yml. No value was read, so check each guess: everything on one row is taken to be',
        '# one person, and an alias type must mean the same ids in every source of a namespace.',
        'vars:',
        '  identity_sources:' ~ ('' if entries else ' []'),
    ] + entries + (['# Left out:'] + left_out if left_out else []) %}
    {% do print(lines | map('replace', '\n', ' ') | join('\n')) %}
{% endmacro %}


{#- The sources, seeds, snapshots and models with one of the words in their name, each after those it is built from. -#}
{% macro _project_tables(words) %}
    {% set tables = [] %}
    {% for node in (graph.sources.values() | list + graph.nodes.values() | list) | sort(attribute='unique_id')
        if node.resource_type in ['source', 'seed', 'snapshot', 'model']
        and node.package_name not in ['identity_resolution', 'elementary']
        and node.get('version') == node.get('latest_version') %}
        {% set is_source = node.resource_type == 'source' %}
        {% set pair = [node.source_name if is_source else node.package_name, node.name] %}
        {% set is_own = not is_source and node.package_name == project_name %}
        {% set title = node.name if is_own else pair | join('.') %}
        {% set ancestors = identity_resolution._ancestors(node.unique_id) %}
        {% set matches = [] %}
        {% for word in words if word | string | lower in title | lower %}
            {% do matches.append(word) %}
        {% endfor %}
        {#- A model that reads the package's outputs would make a cycle. -#}
        {% if matches and not modules.re.search('(^| )model[.]identity_resolution[.]', ancestors | join(' ')) %}
            {% set written = [identity_resolution._yaml_text(pair[0]), identity_resolution._yaml_text(pair[1])] %}
            {% set origins = [] %}
            {% for id in [node.unique_id] + ancestors if id in graph.sources %}
                {% do origins.append(graph.sources[id].source_name) %}
            {% endfor %}
            {% do tables.append({
                'id': node.unique_id,
                'name': node.name,
                'identifier': node.identifier if is_source else node.name,
                'title': title,
                'pair': pair,
                'is_source': is_source,
                'is_ephemeral': node.config.get('materialized') == 'ephemeral',
                'place': ('source: ' if is_source else 'model: ') ~ (written[1] if is_own else '[' ~ written | join(', ') ~ ']'),
                'ancestors': ancestors,
                'origins': origins | unique | list,
                'depth': ancestors | length,
            }) %}
        {% endif %}
    {% endfor %}
    {% do return(tables | sort(attribute='depth')) %}
{% endmacro %}


{#- In quotes wherever YAML could read it as anything but that text. -#}
{% macro _yaml_text(text) %}
    {% do return(text if modules.re.fullmatch('(?ai)(?!(y|n|yes|no|on|off|true|false|null)$)[a-z_][\\w.]*', text) else tojson(text)) %}
{% endmacro %}
