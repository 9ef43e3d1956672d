{#- The models that settings can turn off. Their tables would outlive an erasure. -#}
{% macro _optional_models() %}
    {% do return([
        'int_identity__close_matches', 'int_identity__faults', 'int_identity__rate_moves',
        'identity__daily_health', 'identity__daily_source_health', 'identity__events_stitched', 'identity__findings', 'identity__review',
        'identity__weekly_health', 'int_identity__account_links', 'int_identity__accounts', 'int_identity__answers',
        'int_identity__daily_counts', 'int_identity__day_counts', 'int_identity__details', 'int_identity__event_table',
        'int_identity__override_links', 'int_identity__traits',
        'identity__contact_points', 'int_identity__contact_points',
        'identity__companies', 'identity__households', 'int_identity__candidates', 'int_identity__chains', 'int_identity__comparisons',
        'int_identity__employees', 'int_identity__first_names', 'int_identity__likely_links', 'int_identity__likely_pairs',
        'int_identity__match_links', 'int_identity__matched', 'int_identity__matches', 'int_identity__records',
        'int_identity__residents', 'int_identity__weights',
        'int_identity__bidirectional', 'int_identity__bridge_links', 'int_identity__bridges', 'int_identity__contests',
        'int_identity__evidence', 'int_identity__walks',
    ]) %}
{% endmacro %}


{% macro _drop_unused_tables() %}
    {% for name in identity_resolution._optional_models() if identity_resolution._node_id(name) not in graph.nodes %}
        {% do drop_relation_if_exists(identity_resolution._beside(name)) %}
    {% endfor %}
{% endmacro %}
