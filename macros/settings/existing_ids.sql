{#- identity_existing_ids, checked and with every key filled in. -#}
{% macro _existing_ids(given, settings) %}
    {% set label = 'identity_existing_ids' %}
    {% if given is not mapping %}
        {% do identity_resolution._bad_setting(label, given, 'Give a mapping, such as {model: old_people, id: person_id, identifiers: {email: email}}.') %}
    {% endif %}
    {% do identity_resolution._check_keys(label, given, ['model', 'source', 'id', 'identifiers', 'namespace', 'phone_region', 'tenant']) %}
    {% do identity_resolution._check_expression(label ~ ': id', given.get('id')) %}
    {% do identity_resolution._check_expression(label ~ ': phone_region', given.phone_region) if given.get('phone_region') is not none %}
    {% set namespace_name = none if given.get('namespace') is none else given.namespace | lower %}
    {% do identity_resolution._check_choice(label ~ ': namespace', namespace_name, settings.namespaces) if namespace_name is not none %}
    {% if 'person_id' in settings.traits %}
        {% do identity_resolution._bad_setting('identity_sources: traits', 'person_id', 'That name is in use in identity__persons. Rename the trait.') %}
    {% endif %}
    {% do return(dict(
        identity_resolution._table_of(label, given),
        label=label,
        id=given.id,
        tenant=given.get('tenant'),
        phone_region=given.get('phone_region'),
        slots=identity_resolution._slots(label ~ ': identifiers', given.get('identifiers'), settings.types, namespace_name),
    )) %}
{% endmacro %}
