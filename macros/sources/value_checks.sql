{#- The check of int_identity__day_values. `staged` has the rows that are about to replace the due days. -#}
{% macro _check_values(staged) %}
    {% set settings = identity_resolution._settings() %}
    {% set is_whole = not identity_resolution._plan().replaced %}
    {#- Two sets that share a key on one day would each count the rows of both. -#}
    {% set facts = ref('identity_resolution', 'int_identity__facts').render() %}
    {% do identity_resolution._check_no_collisions(
        '(select coalesce(sum(row_count), 0) as row_count from ' ~ staged ~ ' where is_first) as counted',
        'greatest(row_count - (select count(*) from %s where %s), 0)' | format(facts, identity_resolution._plan().replaced or 'true'),
    ) %}
    {% do identity_resolution._check_still_hashed(settings) if is_whole and load_relation(this) %}
    {% do identity_resolution._check_tenants_keep_names(staged, settings) if identity_resolution._has_tenants() %}
    {% set checked = settings.used_types | selectattr('normalize', 'in', identity_resolution._channels()) | map(attribute='strength') | list %}
    {% do identity_resolution._check_contact_columns(staged, checked, is_whole, settings) if checked and not identity_resolution._is_trial() %}
{% endmacro %}


{#- `checked` are the strengths of the emails and phones. A column that has worked before has had a bad day, which is for the monitoring to report. -#}
{% macro _check_contact_columns(staged, checked, is_whole, settings) %}
    {% set query %}
        select
            source_name,
            given_type,
            count(case when status = 'malformed' then 1 end) as malformed,
            count(case when status = 'malformed' and {{ identity_resolution._is_hash('alias') }} then 1 end) as hashes,
            count(case when is_usable then 1 end) as usable,
            count(case when is_phone and {{ identity_resolution._is_international('coalesce(' ~ identity_resolution._raw_column() ~ ', alias)') }} then 1 end) as international,
            count(case when is_phone and region is null then 1 end) as phones
        from (
            select *, is_usable and {{ identity_resolution._is_one_of('strength', identity_resolution._strengths(settings, 'normalize', ['phone'])) }} as is_phone
            from {{ staged }}
            where source_name <> '' and erased_by is null and {{ identity_resolution._is_one_of('strength', checked) }}
        ) as checked
        group by source_name, given_type
    {% endset %}
    {% set forms = namespace(international=0, national=0) %}
    {% for name, type, malformed, hashes, usable, international, phones in run_query(query) %}
        {% if malformed > 19 * usable and (malformed >= 10 or hashes == malformed) and (is_whole or not run_query(
            'select 1 as found from ' ~ this ~ ' where is_usable and source_name = ' ~ identity_resolution._literal(name)
            ~ ' and given_type = ' ~ identity_resolution._literal(type) ~ ' limit 1'
        ) | length) %}
            {% do identity_resolution._fail("identity_sources, source '" ~ name ~ "': identifiers." ~ type ~ (
                ' holds hashes, which cannot be read as that type. Give the plain values, or declare a type for them: '
                ~ 'identity_identifiers: [{name: ' ~ type ~ '_hash, kind: person, normalize: lower}]. With store: sha256 on the type, SHA-256 hashes join the plain values.'
                if hashes == malformed else ' holds values that are nearly all malformed for that type. Name another column, or another type.'
            )) %}
        {% endif %}
        {% set forms.international = forms.international + international %}
        {% if not (settings.sources | selectattr('name', 'eq', name) | first).phone_region %}
            {% set forms.national = forms.national + phones - international %}
        {% endif %}
    {% endfor %}
    {% if forms.international > 0 and forms.national > 0 and not settings.phone_region %}
        {% do exceptions.warn(
            'identity_resolution: some phones have a country code and some have none, so one number can count as two. '
            ~ 'Set identity_phone_region, such as US or GB, or phone_region on each source.'
        ) %}
    {% endif %}
{% endmacro %}


{#- Without hashing, expired rows would join nobody, and the erasures would name nobody. -#}
{% macro _check_still_hashed(settings) %}
    {% set expiring = settings.sources | selectattr('expires_after_days') | map(attribute='name') | list %}
    {% set has_erasures = identity_resolution._has_erasures() %}
    {% set query %}
        select given_type from {{ this }}
        where
            substring({{ identity_resolution._raw_column() }}, 1, 71) = 'sha256:' || alias
            and not {{ identity_resolution._is_one_of_texts('given_type', settings.hashed_types | map(attribute='name') | list) }}
            and {{ 'true' if has_erasures else identity_resolution._is_one_of_texts('source_name', expiring) }}
        limit 1
    {% endset %}
    {% for row in (run_query(query) if expiring or has_erasures else []) %}
        {% do identity_resolution._fail(
            "identity_identifiers, type '" ~ row[0] ~ "' was stored as sha256, and expired rows or erasures know its values by hash alone. "
            ~ 'Nothing was written. Put store: sha256 back, or build in a new schema and erase those people again.'
        ) %}
    {% endfor %}
{% endmacro %}


{#- `dbt run` loads no seed, so the list may be missing, or that of an earlier release. -#}
{% macro _seed_count(seed) %}
    {% set count = run_query('select count(*) from ' ~ seed.render())[0][0] if execute and load_relation(seed) else 0 %}
    {% if not count and identity_resolution._is_building() and not flags.EMPTY %}
        {% do identity_resolution._fail('the seed ' ~ seed.identifier ~ ' is not loaded. Run `dbt seed --select identity_resolution` once, or use `dbt build`.') %}
    {% endif %}
    {% do return(count | int) %}
{% endmacro %}
