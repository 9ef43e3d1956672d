{#- What _migrate takes, for a schema of releases 0.3 and 0.4, or none. Their tables have rows that only say that a key is gone. -#}
{% macro _format_2_tables() %}
    {% if not identity_resolution._old_table('int_identity__erasures', '_is_gone') and not identity_resolution._beside('int_identity__tallies') %}
        {% do return(none) %}
    {% endif %}
    {% set old = {'unused': [], 'last': ['int_identity__tallies']} %}
    {% for key, name in {'erasures': 'erasures', 'history': 'id_history', 'persons': 'persons', 'traits': 'traits', 'members': 'members', 'facts': 'facts', 'details': 'details'}.items() %}
        {% set table = identity_resolution._old_table('int_identity__' ~ name, '_is_gone') %}
        {% set rows = '(select * from %s where %s)' | format(table.relation, '_mark is null' if key == 'members' else 'not _is_gone') if table else none %}
        {% set passed = modules.re.findall('(?m)^((?:event|session)_id|(?:column|trait|match|email|phone)_\\w+)$', table.columns | join('\n')) if table %}
        {% do old.update({key: {'rows': rows, 'columns': passed} if table and key in ['facts', 'details'] else rows}) %}
    {% endfor %}

    {% for name in [
        'load_days', 'members', 'changed_nodes', 'work_list', 'rejected_nodes', 'hubs', 'edges', 'account_links', 'accounts', 'crowded', 'usable_links',
        'core_links', 'cores', 'contests', 'evidence', 'bridge_links', 'bridges', 'bidirectional', 'walks', 'part_links', 'parts', 'chains', 'first_names',
        'matches', 'match_links', 'matched', 'aliases', 'links', 'windows', 'answers', 'event_table', 'traits', 'contact_points', 'persons', 'day_counts',
    ] %}
        {% do old.unused.append('int_identity__' ~ name) %}
    {% endfor %}
    {% do return(old) %}
{% endmacro %}
