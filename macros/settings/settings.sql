{#-
    The checked settings, with what follows from them. Every node needs them, so they are worked out once and
    kept in `graph`, the one object that nodes share.
-#}
{% macro _settings() %}
    {#- Vars differ only by package. Parsing reads them for each node, so that dbt sees each use of an env_var. -#}
    {% set reader = invocation_id ~ model.package_name if execute else none %}
    {% set kept = graph.get('identity_resolution', {}) %}
    {% if not reader or kept.reader != reader %}
        {% set given = {} %}
        {% for name, default in identity_resolution._defaults().items() %}
            {% set value = var('identity_' ~ name, default) %}
            {% do given.update({name: default if value is none else value}) %}
        {% endfor %}
        {% set key = local_md5(invocation_id ~ given) %}
        {% set kept = {'reader': reader, 'key': key, 'settings': kept.settings if kept.key == key else identity_resolution._derived_settings(given)} %}
        {% do graph.update({'identity_resolution': kept}) %}
    {% endif %}
    {% do return(kept.settings) %}
{% endmacro %}


{% macro _derived_settings(given) %}
    {#- Any change of vars brings a new parse, so that is the only time to look. -#}
    {% do identity_resolution._check_var_names() if not execute %}
    {% set settings = dict(given) %}
    {% for name, least in [
        ('max_devices_per_alias', 0), ('max_links_per_alias', 0), ('max_contacts_per_alias', 0), ('crowded_above', 0), ('public_above', 0),
        ('lookback_minutes', 1), ('overlap_minutes', 0), ('key_salt', 0), ('keep_days', 0), ('max_loss_pct', 0),
    ] %}
        {% do settings.update({name: identity_resolution._whole_number('identity_' ~ name, settings[name], least)}) %}
    {% endfor %}
    {% do identity_resolution._check_choice(
        'identity_shared_policy', settings.shared_policy, ['time_window', 'last_person', 'nobody']
    ) %}
    {#- dbt 2 has no list of zones, and its own message for a name that is none. -#}
    {% if settings.timezone is not string or settings.timezone not in (modules.pytz.all_timezones_set or {settings.timezone: modules.pytz.timezone(settings.timezone)}) %}
        {% do identity_resolution._bad_setting(
            'identity_timezone', settings.timezone, 'Give a name from the IANA list, such as UTC or Europe/Paris.'
        ) %}
    {% endif %}
    {% if settings.overrides is not none %}
        {% do settings.update({'overrides': identity_resolution._model_name('identity_overrides', settings.overrides)}) %}
    {% endif %}

    {% do identity_resolution._check_choice('identity_id_policy', settings.id_policy, ['strongest', 'oldest']) %}
    {% do identity_resolution._check_choice('identity_bridging', settings.bridging, identity_resolution._bridgings()) %}
    {% do identity_resolution._check_choice('identity_events_table', settings.events_table | string | lower, ['true', 'false']) %}
    {% do identity_resolution._check_choice('identity_review', settings.review | string | lower, ['true', 'false']) %}
    {% set accept_loss = [settings.accept_loss] if settings.accept_loss is string else settings.accept_loss %}
    {% do identity_resolution._check_list('identity_accept_loss', accept_loss, '[my_source]') %}
    {% if settings.work_mem is not none and not modules.re.fullmatch('[0-9]+ ?[kMG]B', settings.work_mem | string) %}
        {% do identity_resolution._bad_setting('identity_work_mem', settings.work_mem, 'Give a size with its unit, such as 64MB.') %}
    {% endif %}

    {% do settings.update({'phone_region': identity_resolution._phone_region('identity_phone_region', settings.phone_region)}) %}
    {% set namespaces = identity_resolution._namespaces(settings.sources) %}
    {% set types = identity_resolution._alias_types(settings.identifiers, settings.bridging, namespaces) %}
    {% set account_types = types.values() | selectattr('kind', 'eq', 'account') | list %}
    {% do settings.update({
        'types': types,
        'hashed_types': types.values() | selectattr('is_hashed') | list,
        'namespaces': namespaces,
        'account_types': account_types | map(attribute='name') | list,
        'person_strength': account_types | length,
        'device_strength': types.values() | rejectattr('kind', 'eq', 'device') | list | length,
        'blocked_values': identity_resolution._value_list('identity_blocked_values', settings.blocked_values, types),
        'allowed_values': identity_resolution._value_list('identity_allowed_values', settings.allowed_values, types),
        'accept_loss': accept_loss,
        'source_keys': identity_resolution._source_keys(),
        'has_contact_points': identity_resolution._wants_contact_points(settings),
    }) %}

    {% set sources = identity_resolution._sources(settings) %}
    {% do identity_resolution._check_adapter(untested=settings.untested_adapter) if sources %}
    {% set event_sources = sources | selectattr('events') | list %}
    {% set has_overrides = sources | length > 0 and settings.overrides is not none %}
    {% set slots = sources | map(attribute='slots') | sum(start=[]) %}
    {% set used_types = types.values() | list if has_overrides else (slots | map(attribute='type') | list + settings.hashed_types) | unique(attribute='strength') | list %}
    {% do settings.update({
        'sources': sources,
        'event_sources': event_sources,
        'detail_sources': sources | selectattr('traits') | list + sources | rejectattr('traits') | selectattr('consent') | list
            + sources | rejectattr('traits') | rejectattr('consent') | selectattr('match') | list
            + sources | rejectattr('traits') | rejectattr('consent') | rejectattr('match') | selectattr('company') | list,
        'event_columns': event_sources | map(attribute='columns') | map('list') | sum(start=[]) | unique | list,
        'traits': identity_resolution._trait_policies(sources, settings.trait_policies, settings.trait_groups),
        'used_types': used_types,
        'is_on': sources | length > 0,
        'has_events': event_sources | length > 0,
        'has_events_table': event_sources | length > 0 and settings.events_table | string | lower == 'true',
        'has_kept_events': event_sources | selectattr('expires_after_days') | list | length > 0,
        'has_overrides': has_overrides,
        'has_review': settings.review | string | lower == 'true',
        'has_connectors': used_types | rejectattr('bridges', 'eq', 'always') | list | length > 0,
        'has_merges': has_overrides or slots | selectattr('is_repeated') | selectattr('type.kind', 'eq', 'account') | list | length > 0,
        'has_phone_regions': settings.phone_region is not none or sources | selectattr('phone_region') | list | length > 0,
        'hashes': identity_resolution._setting_hashes(given),
    }) %}
    {% do settings.update(identity_resolution._matching_settings(sources, settings)) %}
    {% do settings.update(identity_resolution._company_settings(sources, given.sources, settings)) %}
    {% do settings.update({'existing_ids': identity_resolution._existing_ids(given.existing_ids, settings) if given.existing_ids is not none else none}) %}
    {% do return(settings) %}
{% endmacro %}


{#- A hash of the settings that the stored facts depend on, of those that people do, and of all. -#}
{% macro _setting_hashes(given) %}
    {% set of_facts = ['sources', 'timezone', 'key_salt'] %}
    {% set of_no_row = ['accept_loss', 'max_loss_pct', 'keep_days', 'overlap_minutes', 'work_mem', 'events_table', 'review', 'accuracy', 'existing_ids'] %}
    {% set names = given | list %}
    {% set hashes = {} %}
    {% for group, members in [
        ('facts', of_facts),
        ('rules', names[:names.index('as_of')] | reject('in', of_no_row) | list),
        ('all', names | reject('eq', 'accept_loss') | list),
    ] %}
        {% set values = [identity_resolution._release()] %}
        {% for name in members %}
            {% do values.append(given[name]) %}
        {% endfor %}
        {% do hashes.update({group: local_md5(values | string)}) %}
    {% endfor %}
    {% do return(hashes) %}
{% endmacro %}
