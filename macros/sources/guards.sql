{#- What stops a run before a bad load is written, and what a run says of its reading. -#}

{#- `staged` is the changed rows of int_identity__load_days. -#}
{% macro _check_losses(staged) %}
    {% set settings = identity_resolution._settings() %}
    {% set query %}
        select distinct source_name, rows_before, rows_now, rows_lost, rows_expired from {{ staged }}
        where source_name is not null
        order by 1
    {% endset %}
    {% for name, before, now, lost, expired in run_query(query) if name not in settings.accept_loss and not identity_resolution._is_trial() %}
        {% set accept = "run once with --vars '{identity_accept_loss: [" ~ tojson(name) ~ "]}'." %}
        {% if name not in settings.sources | map(attribute='name') | list %}
            {% if expired > 0 %}
                {% do identity_resolution._fail(
                    "the source '" ~ name ~ "' is no longer in identity_sources, but " ~ expired | int ~ ' of its rows are stored nowhere else. '
                    ~ 'Nothing was written. Put it back under that name or, to delete them, ' ~ accept
                ) %}
            {% endif %}
        {% elif before > 0 and settings.max_loss_pct < 100 and (now == 0 or (lost >= 10 and 100 * lost > settings.max_loss_pct * before)) %}
            {% do identity_resolution._fail(
                "the source '" ~ name ~ "' has " ~ now | int ~ ' rows, and had ' ~ before | int ~ ' at the last run. That is a greater loss than '
                ~ 'identity_max_loss_pct allows, so nothing was written. If it is still loading, run again later. If the loss is meant, ' ~ accept
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro _log_reading(load_days) %}
    {% set is_read = '_batch = ' ~ identity_resolution._this_batch() %}
    {% set query %}
        select
            coalesce(sum(case when {{ is_read }} then row_count end), 0) as rows_read,
            count(case when {{ is_read }} and row_count > 0 then 1 end) as days_read,
            coalesce(sum(case when not {{ is_read }} then row_count end), 0) as rows_unchanged,
            coalesce(sum(expired_count), 0) as rows_expired
        from {{ load_days }}
        where not _is_gone
    {% endset %}
    {% set read, days, unchanged, expired = run_query(query)[0] %}
    {% do log(
        'identity_resolution: reading ' ~ read | int ~ ' rows of ' ~ days | int ~ ' load days; keeping ' ~ unchanged | int
        ~ ' unchanged rows, and ' ~ expired | int ~ ' that their source has expired.', info=true
    ) %}
{% endmacro %}


{#- `staged` is the changed rows of int_identity__members. -#}
{% macro _check_members(staged) %}
    {% set settings = identity_resolution._settings() %}
    {% do identity_resolution._check_no_collisions(staged, 'count(distinct set_check) - count(distinct case when set_check is not null then set_key end)') %}
    {% if identity_resolution._previous() and not identity_resolution._plan().since %}
        {% do identity_resolution._check_still_hashed(identity_resolution._previous(), settings) %}
    {% endif %}
    {% set checked = settings.used_types | selectattr('normalize', 'in', ['email', 'phone']) | map(attribute='strength') | list %}
    {% do identity_resolution._check_contact_columns(staged, checked, settings) if checked and not identity_resolution._is_trial() %}
{% endmacro %}


{#- `checked` are the strengths of the emails and phones. -#}
{% macro _check_contact_columns(staged, checked, settings) %}
    {% set previous = identity_resolution._previous() if identity_resolution._plan().since %}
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
            where source_name is not null and erased_by is null and {{ identity_resolution._is_one_of('strength', checked) }}
        ) as checked
        group by source_name, given_type
    {% endset %}
    {% set forms = namespace(international=0, national=0) %}
    {% for name, type, malformed, hashes, usable, international, phones in run_query(query) %}
        {% if malformed > 19 * usable and (malformed >= 10 or hashes == malformed) %}
            {% do identity_resolution._refuse_malformed_column(name, type, hashes == malformed, previous) %}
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


{#- A column that has worked before has had a bad day, which is for the monitoring to report. -#}
{% macro _refuse_malformed_column(name, type, is_hashed, previous) %}
    {% if not previous or not run_query(
        'select 1 as found from ' ~ previous ~ ' where is_usable and source_name = ' ~ identity_resolution._literal(name)
        ~ ' and given_type = ' ~ identity_resolution._literal(type) ~ ' limit 1'
    ) | length %}
        {% do identity_resolution._fail("identity_sources, source '" ~ name ~ "': identifiers." ~ type ~ (
            ' holds hashes, which cannot be read as that type. Give the plain values, or declare a type for them: '
            ~ 'identity_identifiers: [{name: ' ~ type ~ '_hash, kind: person, normalize: lower}]. With store: sha256 on the type, SHA-256 hashes join the plain values.' if is_hashed
            else ' holds values that are nearly all malformed for that type. Name another column, or another type.'
        )) %}
    {% endif %}
{% endmacro %}
